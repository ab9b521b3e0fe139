import { InvalidArgumentError, type Command } from 'commander';
import { basename, dirname, resolve } from 'node:path';
import { Engine } from '../engine/engine';
import { encodingNamed } from '../engine/services';
import type { EngineEvent } from '../protocol/engine-messages';
import type { WorkspaceRoot } from '../protocol/workspace';
import { collect } from './option-values';
import { progressReporter } from './progress';

export interface WorkspaceFlags {
  workspace?: string[];
  cacheDir?: string;
  exclude?: string[];
  encoding?: string;
  history?: boolean;
}

export function withWorkspaceOptions(command: Command): Command {
  return command
    .option('--workspace <dir>', 'the project (default: the current folder); repeat for several roots', collect)
    .option('--exclude <pattern>', 'leave out files, in .gitignore syntax; may be repeated', collect)
    .option('--encoding <name>', 'of sources that are not UTF-8 (default: what the project declares)', knownEncoding)
    .option('--cache-dir <dir>', "where the index is kept (default: the user's cache folder)");
}

function knownEncoding(name: string): string {
  if (encodingNamed(name)) return name;
  throw new InvalidArgumentError('Give a name such as Shift_JIS, GBK or windows-1251. UTF-16 is recognized by itself.');
}

export function rootsOf({ workspace = ['.'], encoding }: WorkspaceFlags): WorkspaceRoot[] {
  const roots: WorkspaceRoot[] = [];
  for (const path of new Set(workspace.map((folder) => resolve(folder)))) {
    let name = basename(path);
    for (let copy = 2; roots.some((root) => root.name === name); copy++) name = `${basename(path)}-${copy}`;
    roots.push({ name, path, encoding });
  }
  return roots;
}

export function createEngine(flags: WorkspaceFlags, onEvent: (event: EngineEvent) => void): Engine {
  return new Engine({
    installDirectory: dirname(__dirname),
    roots: rootsOf(flags),
    cacheDirectory: flags.cacheDir === undefined ? undefined : resolve(flags.cacheDir),
    excludes: flags.exclude,
    useHistory: flags.history,
    onEvent,
  });
}

/** Runs one command's work. A first Ctrl+C asks it to stop; a second one ends the process as usual. */
export async function withEngine<Result>(
  flags: WorkspaceFlags,
  work: (engine: Engine, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const engine = createEngine(flags, progressReporter());
  const interruption = new AbortController();
  // The listener stays after the first signal, because the library for locks ends a process that has no other.
  const interrupt = (signal: NodeJS.Signals): void => {
    if (!interruption.signal.aborted) return interruption.abort();
    process.off(signal, interrupt);
    process.kill(process.pid, signal);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, interrupt);
  try {
    return await work(engine, interruption.signal);
  } finally {
    await engine.close();
  }
}
