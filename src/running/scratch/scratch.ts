import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { CulpritError, throwIfCancelled } from '../../protocol/errors';
import { environmentWithout } from './environment';
import { endProcesses, MARK } from './processes';
import { removeTree } from './remove-tree';

export const DEFAULT_TIMEOUT_SECONDS = 300;
/** Of a longer output, this much of the start and of the end is kept. */
const KEPT_CHARACTERS = 4_000_000;
const DRAIN_MILLISECONDS = 2000;

export interface ScratchOptions {
  /** The folder that holds `dist/`. */
  installDirectory: string;
  /** Kept out of every command's environment. */
  token?: string;
  signal?: AbortSignal;
}

export interface CommandOptions {
  directory: string;
  timeoutSeconds?: number;
  /** On top of this process's own. */
  environment?: NodeJS.ProcessEnv;
}

export interface CommandResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  output: string;
}

/** A temporary folder in which commands run, one at a time. Neither it nor they outlive this process. */
export class Scratch {
  private constructor(
    readonly folder: string,
    readonly options: ScratchOptions,
    private readonly guard: ChildProcessByStdio<Writable, null, null>,
  ) {}

  static async open(options: ScratchOptions): Promise<Scratch> {
    const parent = await realpath(tmpdir()).catch(explainFailedCopy);
    const folder = join(parent, `culprit-check-${randomBytes(6).toString('hex')}`);
    // The guard comes first, so that there is no moment at which the folder has none.
    const guard = spawn(process.execPath, [join(options.installDirectory, 'dist/scratch-guard.js'), folder], {
      cwd: parent,
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '' },
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      windowsHide: true,
    });
    await once(guard, 'spawn');
    guard.stdin.on('error', () => undefined);
    await mkdir(folder, { mode: 0o700 }).catch((error: NodeJS.ErrnoException) => {
      guard.kill();
      explainFailedCopy(error);
    });
    return new Scratch(folder, options, guard);
  }

  /** Runs a command in the system's shell, as written. All that it started ends when it ends, times out or is stopped. */
  async run(command: string, options: CommandOptions): Promise<CommandResult> {
    const { directory, environment, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
    const { signal, token } = this.options;
    throwIfCancelled(signal);
    const shell = spawn(command, {
      shell: true,
      cwd: directory,
      env: { ...environmentWithout(token), ...environment, PWD: directory, [MARK]: this.folder },
      stdio: ['ignore', 'pipe', 'pipe'],
      // A process group of its own keeps the terminal's signals from it. On Windows it would open a console.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.guard.stdin.write(`${shell.pid ?? 0}\n`);
    let [head, tail, timedOut] = ['', '', false];
    for (const stream of [shell.stdout, shell.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        if (head.length < KEPT_CHARACTERS) head += text;
        else tail = (tail.length > 2 * KEPT_CHARACTERS ? tail.slice(-KEPT_CHARACTERS) : tail) + text;
      });
    }

    const end = (): void => {
      const isRunning = shell.exitCode === null && shell.signalCode === null;
      if (shell.pid) endProcesses(this.folder, { id: shell.pid, isRunning });
    };
    const timeOut = (): void => {
      timedOut = true;
      end();
    };
    const timer = setTimeout(timeOut, Math.min(timeoutSeconds * 1000, 2 ** 31 - 1));
    signal?.addEventListener('abort', end);
    try {
      const closed = new Promise((resolve) => shell.on('close', resolve));
      const [exitCode] = (await once(shell, 'exit')) as [number | null];
      clearTimeout(timer);
      end();
      // A daemon that could not be found may hold the pipes open for ever.
      await Promise.race([closed, sleep(DRAIN_MILLISECONDS, undefined, { ref: false })]);
      throwIfCancelled(signal);
      return { exitCode, timedOut, output: stripVTControlCharacters(head + tail).replace(/\r\n?/g, '\n') };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      this.guard.stdin.write('0\n');
      shell.stdout.destroy();
      shell.stderr.destroy();
    }
  }

  async close(): Promise<void> {
    await removeTree(this.folder);
    this.guard.kill();
  }
}

export function explainFailedCopy(error: NodeJS.ErrnoException): never {
  if (!error.syscall) throw error;
  const advice = `Check that ${tmpdir()} can be written and has room.`;
  throw new CulpritError('index', `The workspace could not be copied (${error.message}). ${advice}`);
}
