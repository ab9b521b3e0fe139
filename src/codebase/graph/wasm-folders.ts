import { basename, dirname, join } from 'node:path';

/** Emscripten's file system, whose calls go straight to Node's. */
export type WasmFileSystem = Record<string, (...parameters: unknown[]) => unknown>;

const CALLS_WITH_PATHS = ['open', 'stat', 'lstat', 'lookupPath', 'readlink', 'readdir', 'truncate', 'rename', 'unlink'];
const ALIAS = /^\/kuzu-folder-(\d+)(?=\/|$)(.*)/;

/**
 * Kuzu's WebAssembly build takes a path that does not start with a slash, such as `C:\cache`, for a relative one. So on
 * every platform it knows each folder by an alias, which is turned back where its file system meets Node's.
 */
export class WasmFolders {
  private readonly folders: string[] = [];

  constructor(fileSystem: WasmFileSystem) {
    for (const name of CALLS_WITH_PATHS) {
      const call = fileSystem[name]!;
      fileSystem[name] = (...parameters) => call(...parameters.map((parameter) => this.unaliased(parameter)));
    }
  }

  aliasOf(path: string): string {
    return `/kuzu-folder-${this.folders.push(dirname(path)) - 1}/${basename(path)}`;
  }

  private unaliased(parameter: unknown): unknown {
    const [, number, rest = ''] = (typeof parameter === 'string' && ALIAS.exec(parameter)) || [];
    const folder = this.folders[Number(number)];
    return folder === undefined ? parameter : join(folder, rest);
  }
}
