import type { FileEdges, MemberReference } from '../../facts/edges';
import { doublesIn, joinSections, splitSections } from '../cache/sections';
import { contentHash, fingerprint } from '../fingerprint';
import { EDGE_TABLES, keysIn, type EdgeTable, type StoredEdge } from '../graph/schema';
import type { Numbering } from '../text/numbering';

/** An edge is its two ends, its line offset doubled plus 1 for a guess, and its owner. */
const NUMBERS_PER_EDGE = 4;
const TABLE_OF_KIND = { calls: 'Calls', overrides: 'Overrides', reads: 'Reads', writes: 'Writes' } as const;

/** The resolved edges that leave one file, and the names they depend on. The graph can be built again from these. */
export class Links {
  private readonly dependencies: Float64Array;
  private readonly tables: Float64Array[];

  constructor(
    readonly bytes: Uint8Array,
    readonly hash: string = contentHash(bytes),
  ) {
    const [dependencies, ...tables] = splitSections(bytes).map(doublesIn);
    this.dependencies = dependencies!;
    this.tables = tables;
  }

  /** `names` holds fingerprints. */
  dependsOnAny(names: Numbering): boolean {
    const { dependencies } = this;
    for (let index = 0; index < dependencies.length; index++) {
      if (names.find(dependencies[index]!) !== undefined) return true;
    }
    return false;
  }

  count(table: EdgeTable): number {
    return this.tables[EDGE_TABLES.indexOf(table)]!.length / NUMBERS_PER_EDGE;
  }

  edges(table: EdgeTable): StoredEdge[] {
    const numbers = this.tables[EDGE_TABLES.indexOf(table)]!;
    const edges: StoredEdge[] = [];
    for (let index = 0; index < numbers.length; index += NUMBERS_PER_EDGE) {
      const detail = numbers[index + 2]!;
      edges.push({
        table,
        from: numbers[index]!,
        to: numbers[index + 1]!,
        lineOffset: detail >> 1,
        guessed: detail & 1,
        owner: numbers[index + 3]!,
      });
    }
    return edges;
  }
}

export function encodeLinks(
  file: string,
  resolved: Omit<FileEdges, 'details'>,
  startLines: ReadonlyMap<string, number>,
): Uint8Array<ArrayBuffer> {
  const tables: Record<EdgeTable, number[]> = { Calls: [], Overrides: [], Reads: [], Writes: [], Extends: [] };
  const keysByFile = new Map<string, (name: string) => number>();
  const keyOf = ({ file, key }: MemberReference): number => {
    if (!keysByFile.has(file)) keysByFile.set(file, keysIn(file));
    return keysByFile.get(file)!(key);
  };
  const add = (table: EdgeTable, from: string, to: MemberReference, line: number, isGuess = false): void => {
    const lineOffset = line - (startLines.get(from) ?? line);
    tables[table].push(keyOf({ file, key: from }), keyOf(to), lineOffset * 2 + Number(isGuess), 0);
  };
  for (const { kind, from, to, line, certainty } of resolved.edges) {
    add(TABLE_OF_KIND[kind], from, to, line, certainty === 'guessed');
  }
  for (const { kind, from, field, line } of resolved.fieldAccesses) add(TABLE_OF_KIND[kind], from, field, line);
  for (const { from, to } of resolved.supertypes) add('Extends', from, to, 0);
  const inherited = resolved.inheritedOverrides.map(({ from, to }) => [keyOf(from), keyOf(to)]);
  for (const ends of new Map(inherited.map((ends) => [ends.join(), ends])).values()) {
    tables.Overrides.push(...ends, 0, fingerprint(file));
  }
  return joinSections([
    new Float64Array(resolved.dependsOn.map((name) => fingerprint(name))),
    ...EDGE_TABLES.map((table) => new Float64Array(tables[table])),
  ]);
}

export const NO_LINKS = new Links(
  encodeLinks('', { edges: [], inheritedOverrides: [], fieldAccesses: [], supertypes: [], dependsOn: [] }, new Map()),
);
