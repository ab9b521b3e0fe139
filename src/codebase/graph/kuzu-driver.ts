import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { CulpritError, messageOf } from '../../protocol/errors';
import { WasmFolders, type WasmFileSystem } from './wasm-folders';

export type KuzuBuild = 'native' | 'wasm';
export type Row = Record<string, unknown>;
type Parameters = Record<string, string | number>;

export interface Statement {
  cypher: string;
  parameters: Parameters;
}

export interface KuzuDatabase {
  run(cypher: string, parameters?: Parameters): Row[];
  /** Runs statements in any order, and leaves this thread free where the build can. Nothing else may run meanwhile. */
  runInBackground(statements: readonly Statement[]): Promise<void>;
  close(): void;
}

export interface Kuzu {
  readonly build: KuzuBuild;
  /** Without a path the database lives in memory. */
  open(path?: string): KuzuDatabase;
}

/** Kuzu's defaults would take most of the machine's memory and map terabytes. Both are limits, not allocations. */
const BUFFER_POOL_BYTES = 512 * 2 ** 20;
const MAX_DATABASE_BYTES = 2 ** 32;
const THREADS = 2;

/** The native build where it loads, else the WebAssembly one. `CULPRIT_KUZU=wasm` asks for the latter. */
export async function loadKuzu(installDirectory: string): Promise<Kuzu> {
  const load = createRequire(resolve(join(installDirectory, 'dist', 'kuzu', 'native.js')));
  // On Windows the native build does not throw under Electron, it crashes, so it must not even be tried.
  if (process.platform !== 'win32' && process.env.CULPRIT_KUZU !== 'wasm') {
    try {
      const kuzu = nativeKuzu(load('./native.js') as NativeModule);
      // Loading can succeed where opening cannot, as under a limit on address space.
      kuzu.open().close();
      return kuzu;
    } catch {
      // There is no binary for this platform or C library, and the other build reads the same files.
    }
  }
  try {
    return await wasmKuzu(load('./wasm.js') as WasmModule);
  } catch (cause) {
    const reason = messageOf(cause).split('\n', 1)[0];
    throw new CulpritError('index', `The graph database did not load (${reason}). Reinstall Culprit.`, { cause });
  }
}

interface NativeResult {
  getAllSync(): Row[];
  close(): void;
}

interface NativeModule {
  Database: new (...settings: unknown[]) => { closeSync(): void };
  Connection: new (
    database: unknown,
    threads: number,
  ) => {
    setMaxNumThreadForExec(threads: number): void;
    initSync(): void;
    querySync(cypher: string): NativeResult;
    prepareSync(cypher: string): unknown;
    executeSync(statement: unknown, parameters: Parameters): NativeResult;
    execute(statement: unknown, parameters: Parameters): Promise<NativeResult>;
    closeSync(): void;
  };
}

function nativeKuzu({ Database, Connection }: NativeModule): Kuzu {
  const open = (path?: string): KuzuDatabase => {
    const [compresses, isReadOnly, checkpointsItself] = [true, false, false];
    const database = new Database(
      path,
      BUFFER_POOL_BYTES,
      compresses,
      isReadOnly,
      MAX_DATABASE_BYTES,
      checkpointsItself,
    );
    const connection = new Connection(database, THREADS);
    // The synchronous start ignores the constructor's number of threads.
    connection.initSync();
    connection.setMaxNumThreadForExec(THREADS);
    const prepare = remember((cypher) => connection.prepareSync(cypher));
    return {
      run(cypher, parameters) {
        const result = parameters ? connection.executeSync(prepare(cypher), parameters) : connection.querySync(cypher);
        try {
          return result.getAllSync();
        } finally {
          result.close();
        }
      },
      async runInBackground(statements) {
        // The connection runs one statement at a time, and preparing one would wait for it.
        for (const { cypher } of statements) prepare(cypher);
        const runs = statements.map(async ({ cypher, parameters }) =>
          (await connection.execute(prepare(cypher), parameters)).close(),
        );
        await Promise.allSettled(runs);
        await Promise.all(runs);
      },
      close() {
        connection.closeSync();
        database.closeSync();
      },
    };
  };
  return { build: 'native', open };
}

interface WasmResult {
  isSuccess(): boolean;
  getErrorMessage(): string;
  getAllObjects(): Row[];
  close(): void;
}

interface WasmModule {
  init(): Promise<void>;
  getFS(): WasmFileSystem;
  Database: new (...settings: unknown[]) => { close(): void };
  Connection: new (database: unknown) => {
    query(cypher: string): WasmResult;
    prepare(cypher: string): { close(): void };
    execute(statement: unknown, parameters: Parameters): WasmResult;
    close(): void;
  };
}

/** Starting the module a second time would cut off the databases that are already open. */
const wasmStarts = new WeakMap<WasmModule, Promise<WasmFolders>>();

async function wasmKuzu(module: WasmModule): Promise<Kuzu> {
  if (!wasmStarts.has(module))
    wasmStarts.set(
      module,
      module.init().then(() => new WasmFolders(module.getFS())),
    );
  const folders = await wasmStarts.get(module)!;
  const open = (path?: string): KuzuDatabase => {
    const [threads, compresses, isReadOnly, checkpointsItself] = [1, true, false, false];
    const alias = path && folders.aliasOf(path);
    const database = new module.Database(alias, BUFFER_POOL_BYTES, threads, compresses, isReadOnly, checkpointsItself);
    const connection = new module.Connection(database);
    const prepared = new Map<string, { close(): void }>();
    const prepare = remember((cypher) => connection.prepare(cypher), prepared);
    const run: KuzuDatabase['run'] = (cypher, parameters) => {
      const result = parameters ? connection.execute(prepare(cypher), parameters) : connection.query(cypher);
      try {
        if (!result.isSuccess()) throw new Error(result.getErrorMessage());
        return result.getAllObjects();
      } finally {
        result.close();
      }
    };
    return {
      run,
      runInBackground: async (statements) => statements.forEach(({ cypher, parameters }) => run(cypher, parameters)),
      close() {
        for (const statement of prepared.values()) statement.close();
        connection.close();
        database.close();
      },
    };
  };
  return { build: 'wasm', open };
}

function remember<Prepared>(
  prepare: (cypher: string) => Prepared,
  statements = new Map<string, Prepared>(),
): (cypher: string) => Prepared {
  return (cypher) => {
    if (!statements.has(cypher)) statements.set(cypher, prepare(cypher));
    return statements.get(cypher)!;
  };
}
