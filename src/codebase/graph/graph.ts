import { join } from 'node:path';
import pLimit from 'p-limit';
import { CulpritError, messageOf } from '../../protocol/errors';
import { readInBackground, writeInBackground } from '../cache/background-files';
import { createPrivateFolder, removePrivateFolder } from '../cache/private-folder';
import { countCalls } from '../source-record';
import { bulkLoad } from './bulk-load';
import { applyUpdate, planUpdate, sizeOf } from './graph-update';
import type { GraphVersion } from './graph-version';
import type { Kuzu, KuzuDatabase } from './kuzu-driver';

const DATABASE_FILE = 'graph.kuzu';
/** A bulk load takes as long as this many single statements, and one more for each so many calls. */
const STATEMENTS_PER_EMPTY_LOAD = 200;
const CALLS_LOADED_PER_STATEMENT = 60;

/**
 * The Kuzu database of a workspace. It works on a private copy of the cached file, so that no crash and no second
 * process can damage that one. The records hold all that is in it: after any failure it is built again from them.
 * It is moved to the version of whoever asks, so an older snapshot gets the edges that go with its text.
 */
export class Graph {
  /** How often the database had to be built from the records. */
  bulkLoads = 0;
  private readonly inTurn = pLimit(1);
  private open?: { database: KuzuDatabase; folder?: string };
  private kuzu?: Kuzu;
  private isClosed = false;

  /**
   * @param parents The folders in which to try to keep the copy. Where none will do, it is kept in memory.
   * @param savedImage The bytes of a database file that holds exactly `version`.
   */
  constructor(
    private readonly loadKuzu: () => Promise<Kuzu>,
    private readonly parents: readonly string[],
    private version: GraphVersion,
    private savedImage?: Uint8Array,
  ) {}

  /**
   * Stores a version, unless the saved image holds it already. A bulk load leaves this thread time for `whileLoading`,
   * which must not use the graph.
   */
  store(version: GraphVersion, whileLoading: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      await this.moveTo(version);
      if (!this.savedImage) await this.database(whileLoading);
    });
  }

  ask<Answer>(version: GraphVersion, query: (database: KuzuDatabase) => Answer): Promise<Answer> {
    return this.inTurn(async () => {
      await this.moveTo(version);
      try {
        return query(await this.database());
      } catch {
        this.discard();
        return query(await this.database());
      }
    });
  }

  /** The bytes of the database file for the cache, if there is a file and it can be brought to that version. */
  image(version: GraphVersion): Promise<Uint8Array | undefined> {
    return this.inTurn(async () => {
      await this.moveTo(version);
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

  /** By a transaction where that is cheaper. Else, and after a failed one, the next use starts afresh with a bulk load. */
  private async moveTo(version: GraphVersion): Promise<void> {
    if (version === this.version) return;
    if (!(await this.update(version).catch(() => false))) this.discard();
    this.version = version;
  }

  /** Declines when there is no database to update, or when the change is too large. */
  private async update(version: GraphVersion): Promise<boolean> {
    if (!this.open && !this.savedImage) return false;
    const limit = STATEMENTS_PER_EMPTY_LOAD + countCalls(version.records) / CALLS_LOADED_PER_STATEMENT;
    const update = planUpdate(this.version, version, limit);
    if (update && sizeOf(update) > 0) {
      applyUpdate(await this.database(), update);
      this.savedImage = undefined;
    }
    return update !== undefined;
  }

  private async database(whileLoading?: () => Promise<void>): Promise<KuzuDatabase> {
    if (this.isClosed) throw new CulpritError('index', 'The index was closed. Open the workspace again.');
    if (this.open) return this.open.database;
    const kuzu = (this.kuzu ??= await this.loadKuzu());
    let cause: unknown;
    for (const parent of [...this.parents, undefined]) {
      try {
        return await this.openIn(kuzu, parent, whileLoading);
      } catch (error) {
        cause = error;
      }
    }
    const advice = 'Free some memory and disk space, or exclude generated sources.';
    throw new CulpritError('index', `The call graph could not be stored (${messageOf(cause)}). ${advice}`, { cause });
  }

  private async openIn(
    kuzu: Kuzu,
    parent: string | undefined,
    whileLoading?: () => Promise<void>,
  ): Promise<KuzuDatabase> {
    const folder = parent && createPrivateFolder(parent);
    const path = folder && join(folder, DATABASE_FILE);
    let database: KuzuDatabase | undefined;
    try {
      if (path && this.savedImage) await writeInBackground(path, this.savedImage);
      database = kuzu.open(path);
      // The copy is thrown away when it closes, so a checkpoint then would be wasted.
      database.run('CALL force_checkpoint_on_close=false');
      if (!path || !this.savedImage) {
        await bulkLoad(database, this.version, whileLoading);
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
