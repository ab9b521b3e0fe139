import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CulpritError, messageOf } from '../../protocol/errors';
import { createPrivateFolder, removePrivateFolder } from '../cache/private-folder';
import type { Relation } from '../codebase';
import { countCalls, javaRecordsOf, type SourceRecords } from '../source-record';
import { bulkLoad } from './bulk-load';
import { applyUpdate, planUpdate, sizeOf } from './graph-update';
import { HOP_QUERIES, hopOf, type Hop } from './hops';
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

  get isOpen(): boolean {
    return this.open !== undefined;
  }

  /** Brings the database in step with `records`, and says whether that took a bulk load. */
  moveTo(records: SourceRecords): boolean {
    const limit = STATEMENTS_PER_EMPTY_LOAD + countCalls(records) / CALLS_LOADED_PER_STATEMENT;
    const update = this.open || this.savedImage ? planUpdate(this.records, records, limit) : undefined;
    try {
      if (update) {
        const database = this.database();
        if (sizeOf(update) > 0) {
          this.savedImage = undefined;
          applyUpdate(database, update);
        }
        this.records = records;
        return false;
      }
    } catch {
      // The bulk load below starts afresh, and reports the failure if it lasts.
    }
    this.discard();
    this.records = records;
    this.database();
    return true;
  }

  hops(keys: readonly number[], relation: Relation): Hop[] {
    if (keys.length === 0) return [];
    const ask = (): Hop[] =>
      this.database()
        .run(HOP_QUERIES[relation], { keys: `[${keys.join()}]` })
        .map(hopOf);
    try {
      return ask();
    } catch {
      this.discard();
      return ask();
    }
  }

  /** The bytes of the database file for the cache, if there is a file and it can be brought up to date. */
  image(): Uint8Array | undefined {
    if (this.savedImage || !this.open?.folder) return this.savedImage;
    try {
      this.open.database.run('CHECKPOINT');
      this.savedImage = readFileSync(join(this.open.folder, DATABASE_FILE));
    } catch {
      this.discard();
    }
    return this.savedImage;
  }

  close(): void {
    this.isClosed = true;
    this.discard();
  }

  private database(): KuzuDatabase {
    if (this.isClosed) throw new CulpritError('index', 'The index was closed. Open the workspace again.');
    if (this.open) return this.open.database;
    let cause: unknown;
    for (const parent of [...this.parents, undefined]) {
      try {
        return this.openIn(parent);
      } catch (error) {
        cause = error;
      }
    }
    const advice = 'Free some memory and disk space, or exclude generated sources.';
    throw new CulpritError('index', `The call graph could not be stored (${messageOf(cause)}). ${advice}`, { cause });
  }

  private openIn(parent: string | undefined): KuzuDatabase {
    const folder = parent && createPrivateFolder(parent);
    const path = folder && join(folder, DATABASE_FILE);
    let database: KuzuDatabase | undefined;
    try {
      if (path && this.savedImage) writeFileSync(path, this.savedImage);
      database = this.kuzu.open(path);
      // The copy is thrown away when it closes, so a checkpoint then would be wasted.
      database.run('CALL force_checkpoint_on_close=false');
      if (!path || !this.savedImage) bulkLoad(database, javaRecordsOf(this.records));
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
