import type { CacheFolder } from './cache-folder';
import { joinSections, splitSections } from './sections';

/** Pieces of cached data, by hash. */
export type Blobs = ReadonlyMap<string, Uint8Array>;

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

/** Keeps thousands of blobs in a few files. A save writes only the blobs that are new, until a pack has gone stale. */
export class Packs {
  private packs: Pack[] = [];

  constructor(private readonly folder: CacheFolder) {}

  /** The blobs of those packs that are intact. */
  async read(names: readonly string[]): Promise<Blobs> {
    const files = await Promise.all(names.map((name) => this.folder.read(name)));
    const blobs = new Map<string, Uint8Array>();
    this.packs = names.flatMap((name, place) => {
      const bytes = files[place];
      if (!bytes) return [];
      const [hashes, ...contents] = splitSections(bytes);
      const entries = (JSON.parse(Buffer.from(hashes!).toString()) as string[]).map(
        (hash, index) => [hash, contents[index]!] as const,
      );
      for (const [hash, content] of entries) blobs.set(hash, content);
      return [describe(name, entries)];
    });
    return blobs;
  }

  /** Returns the names of packs that together hold all of `wanted`. */
  write(wanted: Blobs): string[] {
    const kept = this.worthKeeping(wanted);
    const missing = [...wanted].filter(([hash]) => !kept.some(({ sizes }) => sizes.has(hash)));
    const added = inBatches(missing).map((entries) => {
      const hashes = Buffer.from(JSON.stringify(entries.map(([hash]) => hash)));
      return describe(this.folder.add(joinSections([hashes, ...entries.map(([, bytes]) => bytes)]), 'pack'), entries);
    });
    this.packs = [...kept, ...added];
    return this.packs.map(({ name }) => name);
  }

  private worthKeeping(wanted: Blobs): Pack[] {
    const fresh = this.packs.filter(
      (pack) => this.folder.has(pack.name) && bytesIn(pack, wanted) >= MIN_LIVE_SHARE * bytesIn(pack),
    );
    const large = fresh.filter((pack) => bytesIn(pack) >= SMALL_PACK_BYTES);
    return fresh.length - large.length < MAX_SMALL_PACKS ? fresh : large;
  }
}

type Entry = readonly [hash: string, bytes: Uint8Array];

function describe(name: string, entries: readonly Entry[]): Pack {
  return { name, sizes: new Map(entries.map(([hash, bytes]) => [hash, bytes.length])) };
}

function bytesIn({ sizes }: Pack, among?: Blobs): number {
  let total = 0;
  for (const [hash, size] of sizes) if (!among || among.has(hash)) total += size;
  return total;
}

function inBatches(entries: readonly Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    if (room <= 0) {
      batches.push([]);
      room = MAX_PACK_BYTES;
    }
    batches.at(-1)!.push(entry);
    room -= entry[1].length;
  }
  return batches;
}
