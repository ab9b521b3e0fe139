import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** Every command has this variable, set to its scratch folder, and so has all that it starts. */
export const MARK = 'CULPRIT_SCRATCH';
/** A process may start another between being listed and being ended. */
const MOST_SWEEPS = 20;

interface Listed {
  id: number;
  parent: number;
  group: number;
  isMarked: boolean;
}

/**
 * Ends all that was started in a scratch folder, also a daemon that left its parent and its session.
 * `shell` is the process that ran the command.
 */
export function endProcesses(folder: string, shell?: { id: number; isRunning: boolean }): void {
  if (process.platform === 'win32') {
    // A dead shell's id may be another's by now.
    if (shell?.isRunning) spawnSync('taskkill', ['/pid', String(shell.id), '/t', '/f'], { windowsHide: true });
    return;
  }
  const ended = new Set<number>();
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    const all = process.platform === 'linux' ? listFromProc(folder) : listFromPs(folder);
    const doomed = new Set(all.filter(({ isMarked, group }) => isMarked || group === shell?.id).map(({ id }) => id));
    for (const member of doomed) for (const { id, parent } of all) if (parent === member) doomed.add(id);
    const fresh = [...doomed].filter((id) => !ended.has(id));
    for (const id of fresh) ended.add(id);
    for (const id of shell && sweep === 0 ? [...fresh, -shell.id] : fresh) orNothing(() => process.kill(id, 'SIGKILL'));
    if (fresh.length === 0) return;
  }
}

function listFromProc(folder: string): Listed[] {
  const ids = (orNothing(() => readdirSync('/proc')) ?? []).filter((name) => /^\d+$/.test(name));
  return ids.flatMap((id) => {
    const stat = orNothing(() => readFileSync(`/proc/${id}/stat`, 'latin1'));
    if (!stat) return [];
    const [, parent, group, , terminal] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const hasMark = orNothing(() => readFileSync(`/proc/${id}/environ`).includes(`${MARK}=${folder}\0`));
    // A daemon may clear its environment. A shell in which the user looks round the copy has a terminal.
    const worksThere =
      terminal === '0' && orNothing(() => `${readlinkSync(`/proc/${id}/cwd`)}/`.startsWith(`${folder}/`));
    return { id: Number(id), parent: Number(parent), group: Number(group), isMarked: Boolean(hasMark || worksThere) };
  });
}

function listFromPs(folder: string): Listed[] {
  const withEnvironment = process.platform === 'darwin' ? '-E' : '-e';
  const columns = ['pid=', 'ppid=', 'pgid=', 'command='].flatMap((column) => ['-o', column]);
  const { stdout } = spawnSync('ps', ['-A', '-ww', withEnvironment, ...columns], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return [...(stdout ?? '').matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)/gm)].map(([, id, parent, group, command]) => ({
    id: Number(id),
    parent: Number(parent),
    group: Number(group),
    isMarked: command!.includes(`${MARK}=${folder}`),
  }));
}

/** A process may end, or turn out to be another user's, at any moment. */
function orNothing<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
