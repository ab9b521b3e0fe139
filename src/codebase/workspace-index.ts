import { availableParallelism, tmpdir } from 'node:os';
import pLimit from 'p-limit';
import { otherLanguageOf } from '../languages/endings';
import { SOURCE_LANGUAGES } from '../languages/languages';
import { CulpritError } from '../protocol/errors';
import type { IndexProgress, IndexSummary, WorkspaceRoot } from '../protocol/workspace';
import { NO_LINKS } from './analysis/links';
import { defaultCacheDirectory } from './cache-directory';
import { cacheVersion } from './cache/cache-version';
import { cacheFolderOf, IndexCache, type CacheContent } from './cache/index-cache';
import { ParseStore } from './cache/parse-store';
import { Saver } from './cache/saver';
import type { Codebase } from './codebase';
import { DiskTree } from './files/disk-tree';
import { filteredTree } from './files/filtered-tree';
import { Graph } from './graph/graph';
import { loadKuzu } from './graph/kuzu-driver';
import { Indexer } from './refresh/indexer';
import { Job } from './refresh/job';
import { PendingFiles } from './refresh/pending-files';
import { UnsavedTree } from './refresh/unsaved-tree';
import { Snapshot } from './snapshot';
import { countCalls, differ, type SourceRecords } from './source-record';
import type { SourceTree } from './source-tree';

/** Each worker holds all declarations, so more of them would cost much memory for little time. */
const MAX_DEFAULT_THREADS = 4;

export interface IndexOptions {
  /** The folder that holds dist/. */
  installDirectory: string;
  roots: readonly WorkspaceRoot[];
  cacheDirectory?: string;
  /** Patterns in `.gitignore` syntax. */
  excludes?: readonly string[];
  /** Where the sources come from, if not from the roots on disk. */
  tree?: SourceTree;
  /** How many worker processes share a large job. With 1, all work is done on the calling thread. */
  threads?: number;
  /** No cache is read or written, and Kuzu is filled only if it is asked something. */
  transient?: boolean;
}

export interface RefreshOptions {
  /** Limits the look to these files and folders. The first refresh always looks at everything. */
  files?: readonly string[];
  signal?: AbortSignal;
  onProgress?: (progress: IndexProgress) => void;
}

/** Keeps the facts, the graph and the text index of a workspace in step with its files, and caches them. */
export class WorkspaceIndex {
  private readonly tree: SourceTree;
  private readonly saver: Saver;
  private readonly parses: ParseStore;
  private readonly indexer: Indexer;
  private readonly graph: Graph;
  private readonly buffers = new Map<string, Uint8Array>();
  private readonly pending = new PendingFiles();
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();
  private records: SourceRecords;
  /** As the cache had it, until there is a snapshot. */
  private saved?: Pick<CacheContent, 'derived' | 'segment'>;
  private snapshot?: Snapshot;
  private hasCommitted = false;
  /** Counts towards the time of the first refresh. */
  private openingMilliseconds = 0;
  private listingWarnings: string[] = [];

  /** Reads the cache. Nothing in the workspace is looked at before the first `refresh`. */
  static async open(options: IndexOptions): Promise<WorkspaceIndex> {
    const started = performance.now();
    const folder = cacheFolderOf(options.cacheDirectory ?? defaultCacheDirectory(), options.roots);
    const cache = new IndexCache(folder, cacheVersion(options.installDirectory));
    const content = options.transient ? { records: new Map(), spares: [] } : await cache.load();
    const index = new WorkspaceIndex(options, cache, content);
    index.openingMilliseconds = performance.now() - started;
    return index;
  }

  private constructor(
    private readonly options: IndexOptions,
    cache: IndexCache,
    { records, spares, derived, segment, graphImage }: CacheContent,
  ) {
    const { installDirectory, roots, tree, excludes = [] } = options;
    const threads = options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
    this.tree = tree ? filteredTree(tree, excludes) : new DiskTree(roots, excludes);
    this.records = records;
    this.saved = { derived, segment };
    this.parses = new ParseStore(spares, records);
    this.indexer = new Indexer({ installDirectory, roots, threads }, this.parses);
    this.graph = new Graph(
      () => loadKuzu(installDirectory),
      options.transient ? [] : [cache.path, tmpdir()],
      { records, derived: derived ?? NO_LINKS },
      graphImage,
    );
    this.saver = new Saver(cache, () => this.cacheContent(), this.inTurn);
  }

  /** The workspace as the last refresh left it. The object stays usable after later ones, until `close`. */
  get codebase(): Codebase {
    return this.currentSnapshot();
  }

  /** An unsaved editor's text, or null once the file on disk counts again. Takes effect at the next refresh. */
  setBuffer(file: string, text: string | null): void {
    if (text === null) this.buffers.delete(file);
    else this.buffers.set(file, Buffer.from(text));
    this.pending.add([file]);
  }

  /** Refreshes run in turn. One that fails or is cancelled leaves the index as it was, and keeps its parses. */
  refresh({ files, signal, onProgress }: RefreshOptions = {}): Promise<IndexSummary> {
    return this.inTurn(async () => {
      const started = performance.now() - (this.hasCommitted ? 0 : this.openingMilliseconds);
      this.pending.add(files);
      const parsedFiles = await this.catchUp(new Job([this.closing.signal, signal], onProgress));
      return this.summarize(parsedFiles, started);
    });
  }

  /** Cancels a refresh that is under way, saves what is unsaved, and removes the private copy of the graph. */
  close(): Promise<void> {
    this.closing.abort();
    return this.inTurn(async () => {
      await this.saver.flush();
      await this.graph.close();
    });
  }

  /** Returns the number of files that it parsed. */
  private async catchUp(job: Job): Promise<number> {
    const files = this.pending.take();
    const tree = new UnsavedTree(this.tree, new Map(this.buffers));
    try {
      const { records, parsedFiles, listingWarnings } = await this.indexer.index(tree, this.records, files, job);
      await job.begin('storing', 1);
      if (!files) this.listingWarnings = listingWarnings;
      await this.commit(records);
      return parsedFiles;
    } catch (error) {
      this.pending.add(files);
      if (job.hasWorked && !this.options.transient) this.saver.saveSoon();
      throw error;
    }
  }

  private currentSnapshot(): Snapshot {
    return (this.snapshot ??= new Snapshot(this.records, this.graph, this.saved ?? {}));
  }

  private async commit(records: SourceRecords): Promise<void> {
    const [before, bulkLoads] = [this.records, this.graph.bulkLoads];
    // The first refresh saves at once, because it may be the only one, and its summary is where a failure is told.
    const savesNow = !this.hasCommitted && records.size > 0;
    const isSame = !differ(before, records, ({ parsed, links, reason }) => `${parsed?.hash} ${links?.hash} ${reason}`);
    this.parses.trimTo(records);
    const snapshot = isSame
      ? this.currentSnapshot()
      : new Snapshot(records, this.graph, { previous: this.snapshot, segment: this.saved?.segment });
    if (!this.options.transient) {
      await this.graph.store(snapshot.version, async () => {
        snapshot.textIndex.prepare();
        // The facts are most of the cache, so only the database is left to write afterwards.
        if (savesNow) await this.saver.save(this.factsToCache(records, snapshot));
      });
    }
    this.snapshot = snapshot;
    this.saved = undefined;
    this.records = records;
    this.hasCommitted = true;

    const isSaved = isSame && this.graph.bulkLoads === bulkLoads && !differ(before, records, ({ stamp }) => stamp);
    if (isSaved || records.size === 0 || this.options.transient) return;
    if (savesNow) await this.saver.save();
    else this.saver.saveSoon();
  }

  private async cacheContent(): Promise<CacheContent> {
    const snapshot = this.currentSnapshot();
    return { ...this.factsToCache(this.records, snapshot), graphImage: await this.graph.image(snapshot.version) };
  }

  private factsToCache(records: SourceRecords, { version, textIndex }: Snapshot): CacheContent {
    return {
      records,
      spares: this.parses.sparesBeside(records),
      derived: version.derived,
      segment: textIndex.prepare(),
    };
  }

  private summarize(parsedFiles: number, started: number): IndexSummary {
    const { files, methods } = this.codebase;
    const warnings = [...this.listingWarnings, ...[...this.records.values()].flatMap(({ warning }) => warning ?? [])];
    if (!files.some(({ isCode }) => isCode)) throw noCodeError(this.options.roots, this.records, warnings);
    if (this.saver.warning) warnings.push(this.saver.warning);
    const [calls, milliseconds] = [countCalls(this.records), Math.round(performance.now() - started)];
    return { files: files.length, parsedFiles, methods: methods.length, calls, milliseconds, warnings };
  }
}

function noCodeError(
  roots: readonly WorkspaceRoot[],
  records: SourceRecords,
  warnings: readonly string[],
): CulpritError {
  const languages = SOURCE_LANGUAGES.map(({ name }) => name).join(' or ');
  const cause = `No ${languages} files were found in ${roots.map(({ path }) => path).join(', ')}.`;
  const others = new Set([...records.keys()].flatMap((file) => otherLanguageOf(file) ?? []));
  const advice =
    others.size > 0
      ? `It holds ${[...others].join(', ')} files, which Culprit does not search.`
      : 'Choose the folder that holds the sources, and check that .gitignore or an exclude does not hide them.';
  return new CulpritError('input', [cause, ...warnings.slice(0, 3), advice].join(' '));
}
