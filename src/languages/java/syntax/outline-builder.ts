import type { TypeDetails } from '../../../facts/details';
import { Flag } from '../../jvm/declarations';
import type { MethodOutline, Outline, TypeOutline } from '../../../facts/outline';
import { annotationsOf, visibilityOf } from './modifiers';
import { Notes } from './notes';
import type { Source } from './source';
import { childOf, type SyntaxNode } from '../../parsing/tree';

/** A method or initializer while its code is read. */
export interface Place {
  outline: MethodOutline;
  enclosing: Place | undefined;
  /** It calls or creates something. */
  holdsCode: boolean;
}

/** What the code that is being read belongs to. */
export interface Reading {
  source: Source;
  builder: OutlineBuilder;
  place: Place;
}

type PlaceHeader = Pick<MethodOutline, 'typeName' | 'simpleName' | 'kind'> & Partial<MethodOutline>;

/** Collects a file's types and places, and hands out their names. */
export class OutlineBuilder {
  readonly notes: Notes;
  readonly typeDetails: TypeDetails[] = [];
  private readonly types: TypeOutline[] = [];
  private readonly places: Place[] = [];
  private readonly uses = new Map<string, number>();

  constructor(private readonly source: Source) {
    this.notes = new Notes(source);
  }

  /** The name that javac gives the next local class, or anonymous class if `simpleName` is empty. */
  localClassName(enclosingType: string, simpleName: string): string {
    return `${enclosingType}$${this.countUse(`${enclosingType} ${simpleName}`)}${simpleName}`;
  }

  addType(type: TypeOutline): void {
    this.types.push(type);
  }

  /** Starts a place, which is in the outline only once it is kept. */
  openPlace(node: SyntaxNode, header: PlaceHeader, flags: number, enclosing: Place | undefined): Place {
    const { source } = this;
    const { docStart, start, end, doc } = source.extentOf(node);
    const outline: MethodOutline = {
      key: '',
      typeName: header.typeName,
      simpleName: header.simpleName,
      kind: header.kind,
      signature: header.signature ?? header.simpleName,
      parameterTypes: header.parameterTypes ?? [],
      startLine: source.lineAt(node.start),
      nameLine: source.lineAt((childOf(node, 'identifier') ?? node).start),
      endLine: source.lineAt(Math.max(node.start, node.end - 1)),
      docStart,
      start,
      end,
      visibility: visibilityOf(flags),
      isStatic: (flags & Flag.Static) !== 0,
      isDeprecated: annotationsOf(node, source).has('Deprecated') || doc.includes('@deprecated'),
      hasBody: header.hasBody ?? true,
      isTrivial: false,
      branches: 0,
      throws: [],
      literals: [],
    };
    return { outline, enclosing, holdsCode: false };
  }

  /** Returns the place's key. */
  keepPlace(place: Place): string {
    const { typeName, simpleName, kind, parameterTypes } = place.outline;
    const parameters = kind === 'method' || kind === 'constructor' ? `(${parameterTypes.join(',')})` : '';
    const key = `${typeName}.${simpleName}${parameters}`;
    const use = this.countUse(key);
    this.places.push(place);
    return (place.outline.key = use === 1 ? key : `${key}#${use}`);
  }

  finish(packageName: string, errorOffsets: number[]): Outline {
    this.places.sort((a, b) => a.outline.start - b.outline.start);
    const indexes = new Map(this.places.map((place, index) => [place, index]));
    for (const { outline, enclosing } of this.places) {
      outline.literals.sort((a, b) => a.line - b.line);
      const index = enclosing && indexes.get(enclosing);
      if (index !== undefined) outline.enclosing = index;
    }
    return {
      packageName,
      types: this.types.sort((a, b) => a.startLine - b.startLine),
      methods: this.places.map(({ outline }) => outline),
      syntaxErrorLines: [...new Set(errorOffsets.map((offset) => this.source.lineAt(offset)))],
    };
  }

  private countUse(name: string): number {
    const count = (this.uses.get(name) ?? 0) + 1;
    this.uses.set(name, count);
    return count;
  }
}
