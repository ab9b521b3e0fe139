import { languageOf } from '../../languages/languages';
import type { WorkspaceRoot } from '../../protocol/workspace';
import { Analyzer, type Declaration, type FileAnalysis } from '../analysis/analyzer';
import { Links, NO_LINKS } from '../analysis/links';
import { WorkerPool } from '../analysis/worker-pool';
import type { ParseStore } from '../cache/parse-store';
import { Selection } from '../files/selection';
import { fingerprint } from '../fingerprint';
import {
  changedRecords,
  isCode,
  recordsThat,
  type ParsedRecord,
  type SourceRecord,
  type SourceRecords,
} from '../source-record';
import type { SourceTree } from '../source-tree';
import { Numbering } from '../text/numbering';
import type { Job } from './job';
import { SourceReader } from './source-reader';

/** Below these numbers of files, starting workers and loading the declarations into them costs more than it saves. */
const MIN_FILES_TO_PARSE_ON_WORKERS = 64;
const MIN_FILES_TO_RESOLVE_ON_WORKERS = 400;

export interface IndexerSettings {
  installDirectory: string;
  roots: readonly WorkspaceRoot[];
  threads: number;
}

export interface Indexed {
  records: SourceRecords;
  parsedFiles: number;
  /** About folders. Warnings about files are in their records. */
  listingWarnings: string[];
}

/** Works out the records of a tree from earlier ones. It changes none of those, so it can be cancelled at any point. */
export class Indexer {
  /** Serves small jobs on this thread, and tells which names a change touches. */
  private readonly local: Analyzer;
  /** The records whose declarations `local` holds. */
  private declared: SourceRecords = new Map();

  constructor(
    private readonly settings: IndexerSettings,
    private readonly parses: ParseStore,
  ) {
    this.local = new Analyzer(settings.installDirectory);
  }

  /** `files` limits the look to these files and folders. */
  async index(
    tree: SourceTree,
    before: SourceRecords,
    files: readonly string[] | undefined,
    job: Job,
  ): Promise<Indexed> {
    await job.begin('finding', 0);
    const { entries, warnings } = await tree.list(files);
    const scope = files && new Selection(files);
    const records = new Map(scope ? [...before].filter(([file]) => !scope.includes(file)) : []);
    const changed = entries.filter(({ file, stamp }) => before.get(file)?.stamp !== stamp);
    // Large files go first, so that no thread is left with one when the others are done.
    changed.sort((a, b) => (b.size ?? 0) - (a.size ?? 0));
    for (const { file, stamp } of entries) if (before.get(file)?.stamp === stamp) records.set(file, before.get(file)!);

    const pool = new WorkerPool(this.settings.installDirectory, this.settings.threads);
    try {
      const analysis = this.isWorthWorkers(
        changed.filter(({ file }) => languageOf(file)).length,
        MIN_FILES_TO_PARSE_ON_WORKERS,
      )
        ? pool
        : this.local;
      const reader = new SourceReader(this.settings.roots, tree, this.parses, analysis);
      await job.forEach('parsing', changed, analysis.concurrency, async (entry) => {
        const record = await reader.read(entry, before.get(entry.file));
        if (record) records.set(entry.file, record);
      });
      // The order of the files must not depend on which of them finished first.
      const sorted = new Map([...records].sort(([a], [b]) => (a < b ? -1 : 1)));
      await this.resolve(before, sorted, pool, job);
      return { records: sorted, parsedFiles: reader.parsedFiles, listingWarnings: warnings };
    } finally {
      await pool.close();
    }
  }

  private async resolve(
    before: SourceRecords,
    records: Map<string, SourceRecord>,
    pool: WorkerPool,
    job: Job,
  ): Promise<void> {
    const stale = this.findStale(before, records);
    if (stale.length === 0) return;
    const onWorkers = this.isWorthWorkers(stale.length, MIN_FILES_TO_RESOLVE_ON_WORKERS);
    if (onWorkers) await pool.declare(declarationChanges(new Map(), records));
    else this.declare(records);
    const analysis: FileAnalysis = onWorkers ? pool : this.local;
    await job.forEach('resolving', stale, analysis.concurrency, async (record) => {
      const outcome = await analysis.analyze({ kind: 'resolve', file: record.file, bytes: record.parsed.packedBodies });
      records.set(
        record.file,
        'bytes' in outcome
          ? { ...record, links: Links.of(outcome.bytes), warning: undefined, isWorthRetry: undefined }
          : {
              ...record,
              links: NO_LINKS,
              isWorthRetry: !outcome.isLasting,
              warning: `The calls in ${record.file} are left out: ${outcome.problem}`,
            },
      );
    });
  }

  /** The files that changed, and those whose edges rest on a name whose meaning did. */
  private findStale(before: SourceRecords, after: SourceRecords): ParsedRecord[] {
    const all = recordsThat(isCode, after);
    const changes = declarationChanges(before, after).length;
    if (changes === 0) return all.filter(({ links }) => !links);
    // When this much has changed nearly every file is affected, and asking which ones would only add to the cost.
    if (changes > all.length / 2) return all;
    this.declare(before);
    const names = new Numbering();
    for (const name of this.declare(after)) names.add(fingerprint(name));
    return all.filter(
      ({ links, isWorthRetry }) => !links || isWorthRetry || (names.size > 0 && links.dependsOnAny(names)),
    );
  }

  private declare(records: SourceRecords): string[] {
    const names = this.local.declare(declarationChanges(this.declared, records));
    this.declared = new Map(records);
    return names;
  }

  private isWorthWorkers(files: number, minimum: number): boolean {
    return this.settings.threads > 1 && files >= minimum;
  }
}

function declarationChanges(before: SourceRecords, after: SourceRecords): Declaration[] {
  return changedRecords(isCode, before, after)
    .filter(({ was, is }) => was?.hash !== is?.hash)
    .map(({ file, is }) => [file, is?.parsed.packedDeclarations]);
}
