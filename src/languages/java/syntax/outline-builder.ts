import type { TypeDetails } from '../../../facts/details';
import { Flag } from '../../jvm/declarations';
import { OutlineCollector, type OutlinedPlace } from '../../jvm/outline-collector';
import type { MethodOutline, Outline } from '../../../facts/outline';
import { visibilityOf } from './modifiers';
import { Notes } from './notes';
import type { Source } from './source';
import { childOf, type SyntaxNode } from '../../parsing/tree';

/** A method or initializer while its code is read. */
export interface Place extends OutlinedPlace {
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

/** Collects a file's outline and details. */
export class OutlineBuilder extends OutlineCollector {
  readonly notes: Notes;
  readonly typeDetails: TypeDetails[] = [];

  constructor(private readonly source: Source) {
    super();
    this.notes = new Notes(source);
  }

  /** Starts a place, which is in the outline only once it is kept. */
  openPlace(node: SyntaxNode, header: PlaceHeader, flags: number, enclosing: Place | undefined): Place {
    const { source } = this;
    const { docStart, start, end } = source.extentOf(node);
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
      hasBody: header.hasBody ?? true,
      isTrivial: false,
      branches: 0,
      throws: [],
      literals: [],
    };
    return { outline, enclosing, holdsCode: false };
  }

  finish(packageName: string, errorOffsets: number[]): Outline {
    return this.toOutline(
      packageName,
      errorOffsets.map((offset) => this.source.lineAt(offset)),
    );
  }
}
