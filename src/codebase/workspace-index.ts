import { availableParallelism, tmpdir } from 'node:os';
import { posix } from 'node:path';
import { CulpritError, messageOf } from '../protocol/errors';
import type { IndexProgress, IndexSummary, WorkspaceRoot } from '../protocol/workspace';
import { defaultCacheDirectory } from './cache-directory';
import { IndexCache } from './cache/index-cache';
import { ParseStore } from './cache/parse-store';
import type { Codebase } from './codebase';
import { DiskTree } from './files/disk-tree';
import { filteredTree } from './files/filtered-tree';
import { isBuildFile } from './files/path-rules';
import { Graph } from './graph/graph';
import { loadKuzu, type Kuzu } from './graph/kuzu-driver';
import { Indexer } from './refresh/indexer';
import { Job } from './refresh/job';
import { UnsavedTree } from './refresh/unsaved-tree';
import { Snapshot } from './snapshot';
import { countCalls, differ, type SourceRecords } from './source-record';
import type { SourceTree } from './source-tree';
import { Vocabulary } from './text/inverted-index';

/** Each thread holds all declarations, so more of them would cost much memory for little time. */
const MAX_DEFAULT_THREADS = 4;
/** Small changes are saved once editing pauses, so that they do not hold up the answer. */
const SAVE_DELAY_MILLISECONDS = 5000;

export interface IndexOptions {
  /** The folder that holds dist/. */
  installDirectory: string;
  roots: readonly WorkspaceRoot[];
  cacheDirectory?: string;
  /** Patterns in `.gitignore` syntax. */
  excludes?: readonly string[];
  /** Where the sources come from, if not from the roots on disk. */
  tree?: SourceTree;
  /** How many threads share a large job. With 1, all work is done on the calling thread. */
  threads?: number;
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
  private readonly cache: IndexCache;
  private readonly parses: ParseStore;
  private readonly indexer: Indexer;
  private readonly graph: Graph;
  private readonly vocabulary = new Vocabulary();
  private readonly buffers = new Map<string, Uint8Array>();
  /** Files that the next refresh must look at, whatever it is asked for. */
  private pending: Set<string> | 'all' = 'all';
  private readonly closing = new AbortController();
  private records: SourceRecords;
  private snapshot?: Snapshot;
  private queue: Promise<unknown> = Promise.resolve();
  private saveTimer?: NodeJS.Timeout;
  private listingWarnings: string[] = [];
  private cacheWarning?: string;

  /** Reads the cache. Nothing in the workspace is looked at before the first `refresh`. */
  static async open(options: IndexOptions): Promise<WorkspaceIndex> {
    return new WorkspaceIndex(options, await loadKuzu(options.installDirectory));
  }

  private constructor(
    private readonly options: IndexOptions,
    kuzu: Kuzu,
  ) {
    const { installDirectory, roots, tree, excludes = [] } = options;
    const threads = options.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
    this.tree = tree ? filteredTree(tree, excludes) : new DiskTree(roots, excludes);
    this.cache = new IndexCache(options.cacheDirectory ?? defaultCacheDirectory(), roots);
    const { records, spares, graphImage } = this.cache.load();
    this.records = records;
    this.parses = new ParseStore(spares, records);
    this.indexer = new Indexer({ installDirectory, roots, threads }, this.parses);
    this.graph = new Graph(kuzu, [this.cache.path, tmpdir()], records, graphImage);
  }

  /** The workspace as the last refresh left it. The object stays usable after later ones, until `close`. */
  get codebase(): Codebase {
    return (this.snapshot ??= new Snapshot(this.records, this.vocabulary, this.graph));
  }

  /** An unsaved editor's text, or null once the file on disk counts again. Takes effect at the next refresh. */
  setBuffer(file: string, text: string | null): void {
    if (text === null) this.buffers.delete(file);
    else this.buffers.set(file, Buffer.from(text));
    this.markPending([file]);
  }

  /** Refreshes run one after another. One that fails or is cancelled leaves the index as it was, and keeps its parses. */
  refresh({ files, signal, onProgress }: RefreshOptions = {}): Promise<IndexSummary> {
    const job = new Job([this.closing.signal, signal], onProgress);
    return this.enqueue(async () => {
      const started = performance.now();
      this.markPending(files);
      const parsedFiles = await this.catchUp(job);
      return this.summarize(parsedFiles, started);
    });
  }

  /** Cancels a refresh that is under way, saves what is unsaved, and removes the private copy of the graph. */
  close(): Promise<void> {
    const wasOpen = !this.closing.signal.aborted;
    this.closing.abort();
    return this.enqueue(async () => {
      if (wasOpen && this.saveTimer) await this.save();
      clearTimeout(this.saveTimer);
      this.graph.close();
    });
  }

  private enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Without `files`, or with one that decides which others belong to the workspace, all are pending. */
  private markPending(files: Iterable<string> | undefined): void {
    const names = files && Array.from(files, (file) => posix.basename(file));
    if (!names || names.some((name) => name === '.gitignore' || isBuildFile(name))) this.pending = 'all';
    if (this.pending !== 'all') for (const file of files!) this.pending.add(file);
  }

  /** Returns the number of files that it parsed. */
  private async catchUp(job: Job): Promise<number> {
    const files = this.pending === 'all' ? undefined : [...this.pending];
    const tree = new UnsavedTree(this.tree, new Map(this.buffers));
    this.pending = new Set();
    try {
      const { records, parsedFiles, listingWarnings } = await this.indexer.index(tree, this.records, files, job);
      await job.begin('storing', 1);
      if (!files) this.listingWarnings = listingWarnings;
      await this.commit(records);
      return parsedFiles;
    } catch (error) {
      this.markPending(files);
      if (this.parses.sparesBeside(this.records).length > 0) this.saveSoon();
      throw error;
    }
  }

  private async commit(records: SourceRecords): Promise<void> {
    const before = this.records;
    const isFirst = !this.graph.isOpen;
    const wasLoaded = this.graph.moveTo(records);
    if (differ(before, records, ({ parsed, links }) => `${parsed?.hash} ${links?.hash}`)) this.snapshot = undefined;
    this.records = records;
    this.parses.trimTo(records);
    if (records.size + before.size === 0) return;
    if (!wasLoaded && !differ(before, records, ({ stamp }) => stamp)) return;
    // The first refresh saves at once, because it may be the only one, and its summary is where a failure is told.
    if (wasLoaded || isFirst) await this.save();
    else this.saveSoon();
  }

  private saveSoon(): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => void this.enqueue(() => this.save()), SAVE_DELAY_MILLISECONDS).unref();
  }

  private async save(): Promise<void> {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const { records } = this;
    try {
      await this.cache.save({ records, spares: this.parses.sparesBeside(records), graphImage: this.graph.image() });
      this.cacheWarning = undefined;
    } catch (error) {
      this.cacheWarning =
        `The index could not be saved in ${this.cache.path} (${messageOf(error)}). Results are complete, but the next ` +
        'start repeats this work. Free some space there, make the folder writable, or choose another cache folder.';
    }
  }

  private summarize(parsedFiles: number, started: number): IndexSummary {
    const { files, methods } = this.codebase;
    const warnings = [...this.listingWarnings, ...[...this.records.values()].flatMap(({ warning }) => warning ?? [])];
    if (files.length === 0) throw noJavaError(this.options.roots, warnings);
    if (this.cacheWarning) warnings.push(this.cacheWarning);
    const [calls, milliseconds] = [countCalls(this.records), Math.round(performance.now() - started)];
    return { files: files.length, parsedFiles, methods: methods.length, calls, milliseconds, warnings };
  }
}

function noJavaError(roots: readonly WorkspaceRoot[], warnings: readonly string[]): CulpritError {
  const cause = `No Java files were found in ${roots.map(({ path }) => path).join(', ')}.`;
  const advice =
    'Choose the folder that holds the sources, and check that .gitignore or an exclude does not hide them.';
  return new CulpritError('input', [cause, ...warnings.slice(0, 3), advice].join(' '));
}
