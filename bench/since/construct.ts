import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import type { CoverageCase } from '../coverage/cases';

/** Commits are counted along first parents. */
const MOST_COMMITS = 300;

export interface Construction {
  revision: string;
  /** How many commits back it lies. */
  distance: number;
}

/**
 * A revision from before the last change to a faulty line, if that change is recent enough. It is drawn so that the
 * change may lie anywhere between it and the buggy commit, since a change that always came first would give itself away.
 */
export function construct(entry: CoverageCase, clone: string): Construction | undefined {
  const git = (...words: string[]): string =>
    execFileSync('git', ['-C', clone, ...words], { encoding: 'latin1', maxBuffer: Infinity });
  const past = git('rev-list', '--first-parent', `--max-count=${MOST_COMMITS + 1}`, entry.commit)
    .trim()
    .split('\n');
  const ages = entry.files.flatMap((file) => {
    const lines = changedLines(git('diff', '--unified=0', '-w', entry.commit, entry.fixCommit, '--', file)).filter(
      (line) =>
        entry.methods.some((method) => method.file === file && method.startLine <= line && line <= method.endLine),
    );
    if (lines.length === 0) return [];
    const ranges = lines.map((line) => `-L${line},${line}`);
    const blame = git(
      'blame',
      '--first-parent',
      '-w',
      '-l',
      '-s',
      ...ranges,
      `${past.at(-1)}..${entry.commit}`,
      '--',
      file,
    );
    // A line from before the range starts with a caret. One that holds a comment, a brace or nothing is no fault.
    return [...blame.matchAll(/^(\w{40}) .*?\d\) (?![ \t]*(?:\/[/*]|\*))(?=.*\w)/gm)].map(
      ([, hash]) => past.indexOf(hash!) + 1,
    );
  });
  if (ages.length === 0) return undefined;
  const share = (1 + createHash('sha1').update(`since ${entry.id}`).digest().readUInt32BE()) / 2 ** 32;
  const distance = Math.min(past.length - 1, Math.ceil(Math.min(...ages) / share));
  return { revision: past[distance]!, distance };
}

/** Those that a diff alters or removes, and for an insertion the line before it. */
function changedLines(diff: string): number[] {
  return [...diff.matchAll(/^@@ -(\d+)(?:,(\d+))?/gm)].flatMap(([, first, count = '1']) =>
    Array.from({ length: Number(count) || 1 }, (_, at) => Number(first) + at),
  );
}
