import type { CacheFolder } from './cache-folder';
import { joinSections, jsonIn, Sections } from './sections';

/** A piece of cached data. */
export interface Blob {
  readonly hash: string;
  readonly sections: Sections;
  /** So many of its first sections are read with the cache. The others stay on disk until they are asked for. */
  readonly residentSections: number;
}

/** By hash. */
export type Blobs = ReadonlyMap<string, Sections>;

interface Pack {
  name: string;
  /** Each blob's size, by hash. */
  sizes: Map<string, number>;
}

const MAX_PACK_BYTES = 16 * 2 ** 20;
/** Packs below this size are merged when there are too many of them. */
const SMALL_PACK_BYTES = MAX_PACK_BYTES / 4;
const MAX_SMALL_PACKS = 8;
/** A pack is rewritten once less than this share of it is still wanted. */
const MIN_LIVE_SHARE = 0.75;

/**
 * Keeps thousands of blobs in a few files, each with their hashes, then their resident heads, then their tails. A save
 * writes only the blobs that are new, until a pack has gone stale.
 */
export class Packs {
  private packs: Pack[] = [];

  constructor(private readonly folder: CacheFolder) {}

  /** The blobs of those packs that are intact. */
  read(names: readonly string[]): Blobs {
    const blobs = new Map<string, Sections>();
    this.packs = names.flatMap((name) => {
      const file = this.folder.open(name);
      if (!file) return [];
      const onDisk = Sections.lazily((start, end) => file.read(start, end));
      const hashes = jsonIn<string[]>(onDisk.at(0), []);
      const pack = onDisk.withHead(1 + hashes.length);
      const entries = hashes.map((hash, place) => {
        const tail = 1 + hashes.length + place;
        return { hash, sections: new Sections(pack.at(1 + place), (start, end) => pack.at(tail, start, end)) };
      });
      for (const { hash, sections } of entries) blobs.set(hash, sections);
      return [describe(name, entries)];
    });
    return blobs;
  }

  /** Returns the names of packs that together hold all of `blobs`. */
  write(blobs: readonly Blob[]): string[] {
    const wanted = new Map(blobs.map((blob) => [blob.hash, blob]));
    const kept = this.worthKeeping(new Set(wanted.keys()));
    const missing = [...wanted.values()].filter(({ hash }) => !kept.some(({ sizes }) => sizes.has(hash)));
    const added = inBatches(missing).map((batch) => {
      const hashes = Buffer.from(JSON.stringify(batch.map(({ hash }) => hash)));
      const parts = batch.map(({ sections, residentSections }) => sections.cutAfter(residentSections));
      const bytes = joinSections([hashes, ...parts.map(([head]) => head), ...parts.map(([, tail]) => tail)]);
      return describe(this.folder.add(bytes, 'pack'), batch);
    });
    this.packs = [...kept, ...added];
    return this.packs.map(({ name }) => name);
  }

  private worthKeeping(wanted: ReadonlySet<string>): Pack[] {
    const fresh = this.packs.filter(
      (pack) => this.folder.has(pack.name) && bytesIn(pack, wanted) >= MIN_LIVE_SHARE * bytesIn(pack),
    );
    const large = fresh.filter((pack) => bytesIn(pack) >= SMALL_PACK_BYTES);
    return fresh.length - large.length < MAX_SMALL_PACKS ? fresh : large;
  }
}

function describe(name: string, blobs: readonly Pick<Blob, 'hash' | 'sections'>[]): Pack {
  return { name, sizes: new Map(blobs.map(({ hash, sections }) => [hash, sections.byteLength])) };
}

function bytesIn({ sizes }: Pack, among?: ReadonlySet<string>): number {
  let total = 0;
  for (const [hash, size] of sizes) if (!among || among.has(hash)) total += size;
  return total;
}

function inBatches(blobs: readonly Blob[]): Blob[][] {
  const batches: Blob[][] = [];
  let room = 0;
  for (const blob of blobs) {
    // A large blob starts a pack, so that the others are not written again with its successor.
    if (room <= 0 || blob.sections.byteLength >= SMALL_PACK_BYTES) {
      batches.push([]);
      room = MAX_PACK_BYTES;
    }
    batches.at(-1)!.push(blob);
    room -= blob.sections.byteLength;
  }
  return batches;
}
