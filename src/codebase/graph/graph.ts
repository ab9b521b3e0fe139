import { join } from 'node:path';
import pLimit from 'p-limit';
import { CulpritError, messageOf } from '../../protocol/errors';
import { readInBackground, writeInBackground } from '../cache/background-files';
import { createPrivateFolder, removePrivateFolder } from '../cache/private-folder';
import type { Relation } from '../codebase';
import { countCalls, javaRecordsOf, type SourceRecords } from '../source-record';
import { bulkLoad } from './bulk-load';
import { applyUpdate, planUpdate, sizeOf } from './graph-update';
import { queryHops, type Hop } from './hops';
import type { Kuzu, KuzuDatabase } from './kuzu-driver';

const DATABASE_FILE = 'graph.kuzu';
/** A bulk load takes as long as this many single statements, and one more for each so many calls. */
const STATEMENTS_PER_EMPTY_LOAD = 200;
const CALLS_LOADED_PER_STATEMENT = 60;

/**
 * The Kuzu database of a workspace. It works on a private copy of the cached file, so that no crash and no second
 * process can damage that one. The records hold all that is in it: after any failure it is built again from them.
 */
export class Graph {
  /** How often the database had to be built from the records. */
  bulkLoads = 0;
  private readonly inTurn = pLimit(1);
  private open?: { database: KuzuDatabase; folder?: string };
  private isClosed = false;

  /**
   * @param parents The folders in which to try to keep the copy. Where none will do, it is kept in memory.
   * @param savedImage The bytes of a database file that holds exactly `records`.
   */
  constructor(
    private readonly kuzu: Kuzu,
    private readonly parents: readonly string[],
    private records: SourceRecords,
    private savedImage?: Uint8Array,
  ) {}

  /**
   * Brings the database in step with `records`, by a transaction or by a bulk load, whichever is cheaper.
   * A bulk load leaves this thread time for `whileLoading`, which must not use the graph.
   */
  moveTo(records: SourceRecords, whileLoading: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      // A bulk load starts afresh, so it also gets past a failed update, or reports the failure if that lasts.
      if (!(await this.update(records).catch(() => false))) this.discard();
      const before = this.records;
      this.records = records;
      await this.database(whileLoading).catch((error: unknown) => {
        // The caller stays with its earlier records, and a later save must not pair those with a newer database.
        this.records = before;
        throw error;
      });
    });
  }

  async hops(keys: readonly number[], relation: Relation): Promise<Hop[]> {
    if (keys.length === 0) return [];
    const ask = async (): Promise<Hop[]> => queryHops(await this.database(), keys, relation);
    return this.inTurn(() =>
      ask().catch(() => {
        this.discard();
        return ask();
      }),
    );
  }

  /** The bytes of the database file for the cache, if there is a file and it can be brought up to date. */
  image(): Promise<Uint8Array | undefined> {
    return this.inTurn(async () => {
      if (this.savedImage || !this.open?.folder) return this.savedImage;
      try {
        await this.open.database.runInBackground([{ cypher: 'CHECKPOINT', parameters: {} }]);
        this.savedImage = await readInBackground(join(this.open.folder, DATABASE_FILE));
      } catch {
        this.discard();
      }
      return this.savedImage;
    });
  }

  close(): Promise<void> {
    return this.inTurn(() => {
      this.isClosed = true;
      this.discard();
    });
  }

  /** Declines when there is no database to update, or when the change is too large. */
  private async update(records: SourceRecords): Promise<boolean> {
    if (!this.open && !this.savedImage) return false;
    const limit = STATEMENTS_PER_EMPTY_LOAD + countCalls(records) / CALLS_LOADED_PER_STATEMENT;
    const update = planUpdate(this.records, records, limit);
    if (update && sizeOf(update) > 0) {
      applyUpdate(await this.database(), update);
      this.savedImage = undefined;
    }
    return update !== undefined;
  }

  private async database(whileLoading?: () => Promise<void>): Promise<KuzuDatabase> {
    if (this.isClosed) throw new CulpritError('index', 'The index was closed. Open the workspace again.');
    if (this.open) return this.open.database;
    let cause: unknown;
    for (const parent of [...this.parents, undefined]) {
      try {
        return await this.openIn(parent, whileLoading);
      } catch (error) {
        cause = error;
      }
    }
    const advice = 'Free some memory and disk space, or exclude generated sources.';
    throw new CulpritError('index', `The call graph could not be stored (${messageOf(cause)}). ${advice}`, { cause });
  }

  private async openIn(parent: string | undefined, whileLoading?: () => Promise<void>): Promise<KuzuDatabase> {
    const folder = parent && createPrivateFolder(parent);
    const path = folder && join(folder, DATABASE_FILE);
    let database: KuzuDatabase | undefined;
    try {
      if (path && this.savedImage) await writeInBackground(path, this.savedImage);
      database = this.kuzu.open(path);
      // The copy is thrown away when it closes, so a checkpoint then would be wasted.
      database.run('CALL force_checkpoint_on_close=false');
      if (!path || !this.savedImage) {
        await bulkLoad(database, javaRecordsOf(this.records), whileLoading);
        this.bulkLoads++;
      }
      this.open = { database, folder };
      return database;
    } catch (error) {
      release(database, folder);
      throw error;
    }
  }

  private discard(): void {
    release(this.open?.database, this.open?.folder);
    this.open = undefined;
    this.savedImage = undefined;
  }
}

function release(database: KuzuDatabase | undefined, folder: string | undefined): void {
  try {
    database?.close();
  } catch {
    // A database that has failed may fail to close as well, and nothing in it is needed.
  }
  if (folder) removePrivateFolder(folder);
}
