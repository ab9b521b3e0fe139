import { basename, dirname, join, resolve } from 'node:path';
import type { WorkspaceRoot } from '../../protocol/workspace';
import { Links } from '../analysis/links';
import { ParsedSource } from '../analysis/parsed-source';
import { contentHash } from '../fingerprint';
import type { SourceRecord, SourceRecords } from '../source-record';
import { Segment } from '../text/segment';
import { CacheFolder } from './cache-folder';
import { evictUnusedCaches } from './eviction';
import { Packs, type Blobs } from './packs';

export interface CacheContent {
  records: SourceRecords;
  /** Parses that no record uses now, oldest first. */
  spares: readonly ParsedSource[];
  /** The edges that frameworks derive from `records`. */
  derived?: Links;
  /** The inverted index of `records`, or of most of them. */
  segment?: Segment;
  /** The database file that matches `records`. */
  graphImage?: Uint8Array;
}

/** Blobs go by their hashes here. */
interface Manifest {
  version: string;
  records: (Omit<SourceRecord, 'parsed' | 'links'> & { isParsed: boolean; links?: string })[];
  derived?: string;
  segment?: string;
  spares: string[];
  packs: string[];
  graph?: string;
}

/** Saves and restores the index of one workspace. What is damaged or from another version is left out. */
export class IndexCache {
  private readonly folder: CacheFolder;
  private readonly packs: Packs;

  constructor(
    path: string,
    private readonly version: string,
  ) {
    this.folder = new CacheFolder(path);
    this.packs = new Packs(this.folder);
  }

  get path(): string {
    return this.folder.path;
  }

  async load(): Promise<CacheContent> {
    const text = await this.folder.readManifest();
    const manifest = text === undefined ? undefined : (JSON.parse(text) as Manifest);
    if (manifest?.version !== this.version) return { records: new Map(), spares: [] };
    const reading = manifest.graph ? this.folder.read(manifest.graph) : undefined;
    const blobs = this.packs.read(manifest.packs);
    const image = await reading;
    const records = restoreRecords(manifest, blobs);
    const derived = records && linksFrom(blobs, manifest.derived);
    const segment = segmentFrom(blobs, manifest.segment);
    // Without the image, the first refresh saves all that was lost.
    const graphImage = derived && segment && image;
    // Files go missing without damage when another process saves at this very moment.
    if (!graphImage && (await this.folder.readManifest()) !== text) return this.load();
    // With a part lost, the parses that are left still save most of the work of starting over.
    const spareHashes = records ? manifest.spares : [...manifest.spares, ...manifest.records.map(({ hash }) => hash)];
    return {
      records: records ?? new Map(),
      spares: spareHashes.flatMap((hash) => parsedFrom(blobs, hash) ?? []),
      derived,
      segment,
      graphImage,
    };
  }

  async save({ records, spares, derived, segment, graphImage }: CacheContent): Promise<void> {
    const all = [...records.values()];
    const pieces = [...all.map(({ parsed }) => parsed), ...spares, ...all.map(({ links }) => links), derived, segment];
    const blobs = pieces.filter((piece) => piece !== undefined);
    await this.folder.publish(() => {
      const manifest: Manifest = {
        version: this.version,
        records: all.map(({ parsed, links, ...rest }) => ({ ...rest, isParsed: Boolean(parsed), links: links?.hash })),
        derived: derived?.hash,
        segment: segment?.hash,
        spares: spares.map(({ hash }) => hash),
        packs: this.packs.write(blobs),
        graph: graphImage && this.folder.add(graphImage, 'kuzu'),
      };
      return { manifest: JSON.stringify(manifest), files: manifest.packs.concat(manifest.graph ?? []) };
    });
    evictUnusedCaches(dirname(this.path));
  }
}

/**
 * Whatever is put in it is evicted with the index. A single root's name is in no path, so the editor and the command
 * line share its cache whatever they call it.
 */
export function cacheFolderOf(cacheDirectory: string, roots: readonly WorkspaceRoot[]): string {
  const identity = roots.map(({ name, path }) => [roots.length > 1 ? name : '', comparablePath(path)]);
  const label = basename(identity[0]?.[1] ?? '')
    .replace(/[^\w-]/g, '')
    .slice(0, 24);
  return join(resolve(cacheDirectory), `${label || 'workspace'}-${contentHash(JSON.stringify(identity)).slice(0, 12)}`);
}

/** The editor writes a drive letter in lower case, and a terminal in upper case. */
function comparablePath(path: string): string {
  return process.platform === 'win32' ? resolve(path).toLowerCase() : resolve(path);
}

/** All records, or none if a part of any is missing: the edges of one file depend on the others. */
function restoreRecords(manifest: Manifest, blobs: Blobs): SourceRecords | undefined {
  const records = new Map<string, SourceRecord>();
  for (const { isParsed, links: linksHash, ...rest } of manifest.records) {
    const parsed = isParsed ? parsedFrom(blobs, rest.hash) : undefined;
    const links = linksFrom(blobs, linksHash);
    if ((isParsed && !parsed) || (linksHash && !links)) return undefined;
    records.set(rest.file, { ...rest, parsed, links });
  }
  return records;
}

function parsedFrom(blobs: Blobs, hash = ''): ParsedSource | undefined {
  const sections = blobs.get(hash);
  return sections && new ParsedSource(hash, sections);
}

function linksFrom(blobs: Blobs, hash = ''): Links | undefined {
  const sections = blobs.get(hash);
  return sections && new Links(hash, sections);
}

function segmentFrom(blobs: Blobs, hash = ''): Segment | undefined {
  const sections = blobs.get(hash);
  return sections && new Segment(hash, sections);
}
