import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface RepairCase {
  id: string;
  category: 'syntax' | 'reference' | 'logic' | 'multiple';
  level: string;
  description: string;
  buggyCode: string;
  /** The source of `Main`, which runs the problem's examples. No arm ever sees it. */
  check: string;
  failsAt: 'compile' | 'run';
}

export const SOURCE_FILE = 'Solution.java';
export const COMPILE = 'javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8';
const RUN_MILLISECONDS = 20_000;

/** The cases in an order whose every twelve hold each category at each level, so that any start of it is a fair sample. */
export function readCases(path: string): RepairCase[] {
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const cases: RepairCase[] = lines.map((line) => JSON.parse(line));
  const turnOf = (one: RepairCase): number =>
    cases.filter(({ category, level }) => category === one.category && level === one.level).indexOf(one);
  return cases.toSorted((a, b) => turnOf(a) - turnOf(b) || a.level.localeCompare(b.level));
}

/** How far `code` gets with the problem's examples. */
export function score({ check }: RepairCase, code: string): 'broken' | 'compiles' | 'fixed' {
  const cwd = mkdtempSync(join(tmpdir(), 'culprit-score-'));
  try {
    writeFileSync(join(cwd, SOURCE_FILE), code);
    writeFileSync(join(cwd, 'Main.java'), check);
    if (spawnSync(`${COMPILE} ${SOURCE_FILE} Main.java`, { cwd, shell: true }).status !== 0) return 'broken';
    const run = spawnSync('java', ['-Xmx256m', 'Main'], { cwd, timeout: RUN_MILLISECONDS, killSignal: 'SIGKILL' });
    return run.status === 0 && String(run.stdout).trim().endsWith('OK') ? 'fixed' : 'compiles';
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
