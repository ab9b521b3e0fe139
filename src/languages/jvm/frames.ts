import type { MethodOutline, TypeOutline } from '../../facts/outline';

export interface Place {
  outline: MethodOutline;
}

export interface DeclaringFile<Member extends Place> {
  types: readonly TypeOutline[];
  /** In source order. */
  methods: readonly Member[];
}

export interface CompiledFrame {
  /** Without its package: `Cart$1`. */
  typeName: string;
  /** Without a package, a debugger may also have left out the outer classes. */
  hasPackage: boolean;
  methodName: string;
  /** Absent for `placesOf` unless it is telling. */
  line?: number;
}

/** The names under which a language's places appear in stack traces and in reports. */
export interface FrameNames {
  /** The top-level types whose files may hold the code of a compiled class. */
  declaringTypes(typeName: string): string[];
  /** The places that a frame can mean, the likeliest first. Where its names tell nothing, those that hold its line. */
  placesOf<Member extends Place>(frame: CompiledFrame, file: DeclaringFile<Member>): Member[];
  /** The places that people mean when they write a name, given the places that have a simple name. */
  placesCalled<Member extends Place>(name: string, named: (simpleName: string) => readonly Member[]): Member[];
  /** The types whose members are written as those of this one. */
  typesWrittenAs(typeName: string): string[];
  /** Whether a frame's line says where in its place the code stands. */
  isLineTelling(frame: CompiledFrame, file: DeclaringFile<Place>): boolean;
  /** The name of a language whose files are often converted to this one, so that its frames outlive them. */
  convertedFrom?: string;
}

export function spansLine(span: { startLine: number; endLine: number }, line: number | undefined): boolean {
  return line !== undefined && span.startLine <= line && line <= span.endLine;
}

/** The compiler gives bridges and other methods of its own making a line of their class's heading. */
export function isHeadingLine(typeName: string, line: number | undefined, file: DeclaringFile<Place>): boolean {
  const type = file.types.find(({ name }) => name === typeName);
  if (!type || line === undefined || !spansLine(type, line)) return false;
  const isMemberAbove = ({ outline }: Place): boolean =>
    type.startLine < outline.startLine && outline.startLine <= line;
  return line === type.startLine || !file.methods.some(isMemberAbove);
}

/** The name under which an agent or a weaver keeps a method's body, with the method's own name as a group. */
const MOVED_BODIES = [
  // AspectJ.
  /^(.+?)_aroundBody\d+$/,
  // Byte Buddy, and SkyWalking's variant of it.
  /^(?:\$\w+\$original\$([^$]+)|([^$]+)\$original)\$\w+$/,
  // Pinpoint, Robolectric and MixinExtras.
  /^__(.+)_\$\$pinpoint$/,
  /^\$\$robo\$\$\w+\$(.+)$/,
  /^(.+)\$mixinextras\$wrapped\$\d+$/,
];

export function nameBeforeWeaving(methodName: string): string {
  const match = MOVED_BODIES.map((pattern) => pattern.exec(methodName)).find(Boolean);
  return match?.[1] ?? match?.[2] ?? methodName;
}
