import type { MethodOutline } from '../../facts/outline';
import {
  isHeadingLine,
  spansLine,
  type CompiledFrame,
  type DeclaringFile,
  type FrameNames,
  type Place,
} from '../jvm/frames';

export const javaFrames: FrameNames = {
  // A dollar sign nearly always starts a nested class, but it may be part of a name.
  declaringTypes: (typeName) => [
    typeName.split(/(?<=.)[.$]/)[0] ?? '',
    typeName.replace(/(?<=.)\$[^$]*$/, ''),
    typeName,
  ],
  placesOf(frame, file) {
    const name = sourceNameOf(frame.methodName);
    const named = file.methods.filter(({ outline }) =>
      name === undefined ? spansLine(outline, frame.line) : isCompiledInto(outline, name),
    );
    return inClassOf(frame, named, file);
  },
  placesCalled: (name, named) => named(name).filter(({ outline }) => outline.kind === 'method'),
  typesWrittenAs: (typeName) => [typeName],
  isLineTelling: () => true,
};

/** The name in the source of a compiled method, or nothing if only the line can tell. */
function sourceNameOf(methodName: string): string | undefined {
  if (/^lambda\$(?:null\$)?\d+$/.test(methodName)) return undefined;
  const host = /^lambda\$(?:lambda\$)*([^$]+)\$/.exec(methodName)?.[1];
  if (!host) return methodName;
  return host === 'new' ? '<init>' : host === 'static' ? '<clinit>' : host;
}

function isCompiledInto({ kind, isStatic, simpleName }: MethodOutline, name: string): boolean {
  return kind === 'field' ? name === (isStatic ? '<clinit>' : '<init>') : simpleName === name;
}

function inClassOf<Member extends Place>(frame: CompiledFrame, named: Member[], file: DeclaringFile<Member>): Member[] {
  const printed = shapeOf(frame.typeName);
  const sameShape = named.filter(({ outline }) => {
    const actual = shapeOf(outline.typeName);
    return actual === printed || (!frame.hasPackage && actual.endsWith(`.${printed}`));
  });
  if (!/\$\d/.test(frame.typeName)) return sameShape;
  // An anonymous class may have moved into or out of another.
  const isMoved = sameShape.length === 0 && printed.endsWith('#');
  const fitting = isMoved ? named.filter(({ outline }) => shapeOf(outline.typeName).endsWith('#')) : sameShape;
  const firstTelling = [
    ({ outline }: Place) => isHeadingLine(outline.typeName, frame.line, file),
    ({ outline }: Place) => spansLine(outline, frame.line),
    ({ outline }: Place) => outline.typeName.replaceAll('.', '$') === frame.typeName,
  ].find((tells) => fitting.some(tells));
  return firstTelling ? fitting.filter(firstTelling) : fitting;
}

/** The compiler numbers anonymous and local classes, and any edit can change the numbers. */
function shapeOf(typeName: string): string {
  return typeName.replace(/\$\d+(?![^.$])/g, '.#').replace(/\$\d*/g, '.');
}
