import type { ResolvedDetails } from '../../facts/details';
import type { DerivedEdge, FileEdges, MemberReference, Supertype } from '../../facts/edges';
import { doublesIn, joinSections, jsonIn, splitSections } from '../cache/sections';
import { contentHash, fingerprint } from '../fingerprint';
import { EDGE_TABLES, keyOf, keysIn, type EdgeTable, type StoredEdge } from '../graph/schema';
import type { Numbering } from '../text/numbering';

/** An edge is its two ends, its line offset doubled plus 1 for a guess, and its tag. */
const NUMBERS_PER_EDGE = 4;
const Section = { dependencies: 0, supertypes: 1, details: 2, labels: 3, firstTable: 4 } as const;
const TABLE_OF_KIND = { calls: 'Calls', reads: 'Reads', writes: 'Writes' } as const;
const NO_DETAILS: ResolvedDetails = { types: [], notedNames: [], notedCalls: [] };

export type EdgeLabel = Pick<DerivedEdge, 'kind' | 'detail'>;

/** What resolving one file gave, or the edges that frameworks derived from all. The graph is built from these. */
export class Links {
  private splitSections?: Uint8Array[];
  private readonly tables: Partial<Record<EdgeTable, Float64Array>> = {};
  private unpackedDetails?: ResolvedDetails;
  private unpackedSupertypes?: Supertype[];
  private labels?: Map<number, EdgeLabel>;

  constructor(
    readonly bytes: Uint8Array,
    readonly hash: string = contentHash(bytes),
  ) {}

  get supertypes(): Supertype[] {
    return (this.unpackedSupertypes ??= jsonIn(this.section(Section.supertypes), []));
  }

  get details(): ResolvedDetails {
    return (this.unpackedDetails ??= jsonIn(this.section(Section.details), NO_DETAILS));
  }

  /** The kind and the detail that a derived edge's tag stands for. */
  label(tag: number): EdgeLabel | undefined {
    return (this.labels ??= new Map(jsonIn<[number, EdgeLabel][]>(this.section(Section.labels), []))).get(tag);
  }

  /** `names` holds fingerprints. */
  dependsOnAny(names: Numbering): boolean {
    const dependencies = doublesIn(this.section(Section.dependencies));
    for (let index = 0; index < dependencies.length; index++) {
      if (names.find(dependencies[index]!) !== undefined) return true;
    }
    return false;
  }

  count(table: EdgeTable): number {
    return this.numbers(table).length / NUMBERS_PER_EDGE;
  }

  edges(table: EdgeTable): StoredEdge[] {
    const numbers = this.numbers(table);
    const edges: StoredEdge[] = [];
    for (let index = 0; index < numbers.length; index += NUMBERS_PER_EDGE) edges.push(edgeAt(table, numbers, index));
    return edges;
  }

  /** Adds to `found` the edges whose `end` is among `keys`. */
  collect(table: EdgeTable, end: 'from' | 'to', keys: Numbering, found: StoredEdge[]): void {
    const numbers = this.numbers(table);
    const column = end === 'from' ? 0 : 1;
    for (let index = 0; index < numbers.length; index += NUMBERS_PER_EDGE) {
      if (keys.find(numbers[index + column]!) !== undefined) found.push(edgeAt(table, numbers, index));
    }
  }

  private numbers(table: EdgeTable): Float64Array {
    return (this.tables[table] ??= doublesIn(this.section(Section.firstTable + EDGE_TABLES.indexOf(table))));
  }

  private section(index: number): Uint8Array {
    return (this.splitSections ??= splitSections(this.bytes))[index]!;
  }
}

function edgeAt(table: EdgeTable, numbers: Float64Array, index: number): StoredEdge {
  const position = numbers[index + 2]!;
  const [from, to, tag] = [numbers[index]!, numbers[index + 1]!, numbers[index + 3]!];
  return { table, from, to, lineOffset: position >> 1, guessed: position & 1, tag };
}

/** `startLines` has the first line of each of the file's methods, by key. */
export function encodeLinks(
  file: string,
  resolved: FileEdges,
  startLines: ReadonlyMap<string, number>,
): Uint8Array<ArrayBuffer> {
  const tables = { Calls: [] as number[], OverriddenBy: [] as number[], Reads: [] as number[], Writes: [] as number[] };
  const keysByFile = new Map<string, (name: string) => number>();
  const nodeOf = ({ file, key }: MemberReference): number => {
    if (!keysByFile.has(file)) keysByFile.set(file, keysIn(file));
    return keysByFile.get(file)!(key);
  };
  const add = (
    kind: keyof typeof TABLE_OF_KIND,
    from: string,
    to: MemberReference,
    line: number,
    guess = false,
  ): void => {
    const lineOffset = line - (startLines.get(from) ?? line);
    tables[TABLE_OF_KIND[kind]].push(nodeOf({ file, key: from }), nodeOf(to), lineOffset * 2 + Number(guess), 0);
  };
  for (const { kind, from, to, line, certainty } of resolved.edges) {
    const isGuess = certainty === 'guessed';
    if (kind === 'overrides') tables.OverriddenBy.push(nodeOf(to), nodeOf({ file, key: from }), Number(isGuess), 0);
    else add(kind, from, to, line, isGuess);
  }
  for (const { kind, from, field, line } of resolved.fieldAccesses) add(kind, from, field, line);
  const inherited = resolved.inheritedOverrides.map(({ from, to }) => [nodeOf(to), nodeOf(from)]);
  for (const ends of new Map(inherited.map((ends) => [ends.join(), ends])).values()) {
    tables.OverriddenBy.push(...ends, 0, fingerprint(file));
  }
  const { dependsOn, supertypes, details } = resolved;
  const hasDetails = Object.values(details).some(({ length }) => length > 0);
  return pack(tables, { dependsOn, supertypes, details: hasDetails ? details : undefined });
}

/** Each distinct edge stands once, at its first line. `startLineOf` gives nothing for a place that does not exist. */
export function encodeDerived(
  edges: readonly DerivedEdge[],
  startLineOf: (place: MemberReference) => number | undefined,
): Uint8Array {
  const labels = new Map<number, EdgeLabel>();
  const rows = new Map<string, number[]>();
  for (const { kind, detail, from, to, line, certainty } of [...edges].sort((a, b) => a.line - b.line)) {
    const startLine = startLineOf(from);
    if (startLine === undefined || startLineOf(to) === undefined) continue;
    const tag = fingerprint(`${kind} ${detail ?? ''}`);
    const row = [keyOf(from), keyOf(to), (line - startLine) * 2 + Number(certainty === 'guessed'), tag];
    const identity = [row[0], row[1], tag].join();
    if (!rows.has(identity)) rows.set(identity, row);
    labels.set(tag, { kind, detail });
  }
  return pack({ Derived: [...rows.values()].flat() }, { labels: [...labels] });
}

function pack(
  tables: Partial<Record<EdgeTable, number[]>>,
  parts: Partial<Pick<FileEdges, 'dependsOn' | 'supertypes' | 'details'>> & { labels?: [number, EdgeLabel][] },
): Uint8Array<ArrayBuffer> {
  const { dependsOn = [], supertypes, details, labels } = parts;
  return joinSections([
    new Float64Array(dependsOn.map((name) => fingerprint(name))),
    ...[supertypes, details, labels].map((part) => Buffer.from(JSON.stringify(part) ?? '')),
    ...EDGE_TABLES.map((table) => new Float64Array(tables[table] ?? [])),
  ]);
}

export const NO_LINKS = new Links(pack({}, {}));
