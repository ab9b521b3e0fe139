import { spawn, spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { throwIfCancelled } from '../../model/fault';

/** Of a longer output, this much of the start and of the end is kept. */
const KEPT_CHARACTERS = 4_000_000;
const DRAIN_MILLISECONDS = 2000;

export interface CommandOptions {
  directory: string;
  environment: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface CommandResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  output: string;
}

/** Runs a command in the system's shell, as written. Whatever it started is ended when it ends, times out or is cancelled. */
export async function runCommand(command: string, options: CommandOptions): Promise<CommandResult> {
  const { directory, environment, timeoutSeconds, signal } = options;
  throwIfCancelled(signal);
  const child = spawn(command, {
    shell: true,
    cwd: directory,
    env: environment,
    stdio: ['ignore', 'pipe', 'pipe'],
    // A process group of its own is what lets the whole tree be ended. On Windows it would open a console.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  let [head, tail, timedOut] = ['', '', false];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      if (head.length < KEPT_CHARACTERS) head += text;
      else tail = (tail.length > 2 * KEPT_CHARACTERS ? tail.slice(-KEPT_CHARACTERS) : tail) + text;
    });
  }

  const endTree = (): void => {
    if (child.pid) endProcessTree(child.pid, child.exitCode === null && child.signalCode === null);
  };
  const timer = setTimeout(
    () => {
      timedOut = true;
      endTree();
    },
    Math.min(timeoutSeconds * 1000, 2 ** 31 - 1),
  );
  signal?.addEventListener('abort', endTree);
  process.prependListener('exit', endTree);
  try {
    const closed = new Promise((resolve) => child.on('close', resolve));
    const exitCode = await new Promise<number | null>((resolve, reject) =>
      child.on('exit', resolve).on('error', reject),
    );
    clearTimeout(timer);
    endTree();
    // A daemon that left the group may hold the pipes open for ever.
    await Promise.race([closed, sleep(DRAIN_MILLISECONDS, undefined, { ref: false })]);
    throwIfCancelled(signal);
    return { exitCode, timedOut, output: stripVTControlCharacters(head + tail).replace(/\r\n?/g, '\n') };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', endTree);
    process.off('exit', endTree);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

/** Synchronous, so that it also works while the process exits. A dead root's id may be another's by now. */
function endProcessTree(root: number, isRunning: boolean): void {
  if (process.platform === 'win32') {
    if (isRunning) spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true });
    return;
  }
  for (const id of [-root, ...(isRunning ? descendantsOf(root) : [])]) {
    try {
      process.kill(id, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  }
}

/** Finds the children that moved to a process group of their own. */
function descendantsOf(root: number): number[] {
  const listing = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' }).stdout ?? '';
  const processes = [...listing.matchAll(/(\d+) +(\d+)/g)].map((match) => ({
    id: Number(match[1]),
    parent: Number(match[2]),
  }));
  const tree = new Set([root]);
  for (const member of tree) for (const { id, parent } of processes) if (parent === member) tree.add(id);
  return [...tree];
}
