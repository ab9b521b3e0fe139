import type { ResolvedDetails } from '../../facts/details';
import type { DerivedEdge, FileEdges, MemberReference, Supertype } from '../../facts/edges';
import type { Blob } from '../cache/packs';
import { doublesIn, joinSections, jsonIn, Sections } from '../cache/sections';
import { contentHash, fingerprint } from '../fingerprint';
import { EDGE_TABLES, keyOf, keysIn, type EdgeTable, type StoredEdge } from '../graph/schema';
import type { Numbering } from '../text/numbering';

/** An edge is its two ends, its line offset doubled plus 1 for a guess, and its tag. */
const NUMBERS_PER_EDGE = 4;
const SIEVE_MASK = 2 ** 14 - 1;
/** The tables come first, in their order. */
const TABLES = EDGE_TABLES.length;
const Section = {
  supertypes: TABLES,
  labels: TABLES + 1,
  generated: TABLES + 2,
  details: TABLES + 3,
  dependencies: TABLES + 4,
};
const TABLE_OF_KIND = { calls: 'Calls', reads: 'Reads', writes: 'Writes' } as const;
const NO_DETAILS: ResolvedDetails = { types: [], notedNames: [], notedCalls: [] };

export type EdgeLabel = Pick<DerivedEdge, 'kind' | 'detail'>;

/** What resolving one file gave, or the edges that frameworks derived from all. The graph is built from these. */
export class Links implements Blob {
  readonly residentSections = Section.details;
  private dependencies?: Float64Array;
  private readonly tables: Partial<Record<EdgeTable, Float64Array>> = {};
  private unpackedDetails?: ResolvedDetails;
  private unpackedSupertypes?: Supertype[];
  private labels?: Map<number, EdgeLabel>;

  constructor(
    readonly hash: string,
    readonly sections: Sections,
  ) {}

  static of(bytes: Uint8Array): Links {
    return new Links(contentHash(bytes), new Sections(bytes));
  }

  /** The keys of the places that frameworks take for a tool's work. */
  get generated(): Float64Array {
    return doublesIn(this.sections.at(Section.generated));
  }

  get supertypes(): Supertype[] {
    return (this.unpackedSupertypes ??= jsonIn(this.sections.at(Section.supertypes), []));
  }

  get details(): ResolvedDetails {
    return (this.unpackedDetails ??= jsonIn(this.sections.at(Section.details), NO_DETAILS));
  }

  /** The kind and the detail that a derived edge's tag stands for. */
  label(tag: number): EdgeLabel | undefined {
    return (this.labels ??= new Map(jsonIn<[number, EdgeLabel][]>(this.sections.at(Section.labels), []))).get(tag);
  }

  /** `names` holds fingerprints. */
  dependsOnAny(names: Numbering): boolean {
    const dependencies = (this.dependencies ??= doublesIn(this.sections.at(Section.dependencies)));
    for (let index = 0; index < dependencies.length; index++) {
      if (names.find(dependencies[index]!) !== undefined) return true;
    }
    return false;
  }

  count(table: EdgeTable): number {
    return this.sections.sizeOf(EDGE_TABLES.indexOf(table)) / Float64Array.BYTES_PER_ELEMENT / NUMBERS_PER_EDGE;
  }

  edges(table: EdgeTable): StoredEdge[] {
    const numbers = this.numbers(table);
    const edges: StoredEdge[] = [];
    for (let index = 0; index < numbers.length; index += NUMBERS_PER_EDGE) edges.push(edgeAt(table, numbers, index));
    return edges;
  }

  numbers(table: EdgeTable): Float64Array {
    return (this.tables[table] ??= doublesIn(this.sections.at(EDGE_TABLES.indexOf(table))));
  }
}

/** Each list's tables that hold an edge. Most of the work of a scan is otherwise in finding them. */
const filledTables = new WeakMap<readonly Links[], Partial<Record<EdgeTable, Float64Array[]>>>();

/** The edges whose `end` is among `keys`. */
export function scanEdges(
  all: readonly Links[],
  table: EdgeTable,
  end: 'from' | 'to',
  keys: readonly number[],
): StoredEdge[] {
  if (keys.length === 0) return [];
  if (!filledTables.has(all)) filledTables.set(all, {});
  const filled = (filledTables.get(all)![table] ??= all
    .filter((links) => links.count(table) > 0)
    .map((links) => links.numbers(table)));
  const wanted = new Set(keys);
  // A look at a key's last bits turns nearly every other edge away.
  const sieve = new Uint8Array(SIEVE_MASK + 1);
  for (const key of keys) sieve[key & SIEVE_MASK] = 1;
  const found: StoredEdge[] = [];
  const column = end === 'from' ? 0 : 1;
  for (const numbers of filled) {
    for (let index = 0; index < numbers.length; index += NUMBERS_PER_EDGE) {
      const key = numbers[index + column]!;
      if (sieve[key & SIEVE_MASK] && wanted.has(key)) found.push(edgeAt(table, numbers, index));
    }
  }
  return found;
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
  generated: readonly MemberReference[],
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
  return pack({ Derived: [...rows.values()].flat() }, { labels: [...labels], generated: generated.map(keyOf) });
}

function pack(
  tables: Partial<Record<EdgeTable, number[]>>,
  parts: Partial<Pick<FileEdges, 'dependsOn' | 'supertypes' | 'details'>> & {
    labels?: [number, EdgeLabel][];
    generated?: number[];
  },
): Uint8Array<ArrayBuffer> {
  const { dependsOn = [], supertypes, details, labels, generated = [] } = parts;
  const json = (part: unknown): Buffer => Buffer.from(JSON.stringify(part) ?? '');
  return joinSections([
    ...EDGE_TABLES.map((table) => new Float64Array(tables[table] ?? [])),
    json(supertypes),
    json(labels),
    new Float64Array(generated),
    json(details),
    new Float64Array(dependsOn.map(fingerprint)),
  ]);
}

export const NO_LINKS = Links.of(pack({}, {}));
