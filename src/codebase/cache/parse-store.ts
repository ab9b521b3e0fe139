import type { ParsedSource } from '../analysis/parsed-source';
import type { SourceRecords } from '../source-record';

/** Unused parses are kept up to this share of the size of those in use, and always up to the minimum. */
const SPARE_SHARE = 0.25;
const MIN_SPARE_BYTES = 2 ** 20;

/** Parses by content hash. Those no longer in use stay for a while, for an undo or a return to the last branch. */
export class ParseStore {
  /** Least recently used first. */
  private readonly byHash = new Map<string, ParsedSource>();

  constructor(spares: readonly ParsedSource[], records: SourceRecords) {
    for (const parsed of [...spares, ...parsesOf(records)]) this.add(parsed);
  }

  get(hash: string): ParsedSource | undefined {
    return this.byHash.get(hash);
  }

  add(parsed: ParsedSource): void {
    this.byHash.delete(parsed.hash);
    this.byHash.set(parsed.hash, parsed);
  }

  sparesBeside(records: SourceRecords): ParsedSource[] {
    const used = new Set(parsesOf(records).map(({ hash }) => hash));
    return [...this.byHash.values()].filter(({ hash }) => !used.has(hash));
  }

  /** Marks the parses of `records` as just used, and drops the oldest of the others. */
  trimTo(records: SourceRecords): void {
    const used = parsesOf(records);
    let room = Math.max(
      MIN_SPARE_BYTES,
      SPARE_SHARE * used.reduce((sum, { sections }) => sum + sections.byteLength, 0),
    );
    for (const { hash, sections } of this.sparesBeside(records).reverse()) {
      room -= sections.byteLength;
      if (room < 0) this.byHash.delete(hash);
    }
    for (const parsed of used) this.add(parsed);
  }
}

function parsesOf(records: SourceRecords): ParsedSource[] {
  return [...records.values()].flatMap(({ parsed }) => parsed ?? []);
}
