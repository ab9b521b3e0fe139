import type { IndexedMethod } from '../../codebase/codebase';
import type { Commit, History } from '../../codebase/history/history';
import { bestOf, maxOf, memoize, memoizeWeakly } from '../collections';
import { citedCommits, commitLikeness } from './commit-likeness';
import { flag } from './feature';
import type { Leads, Signal } from './signal';

const NOTABLE_LIKENESS = 0.6;
const RECENT_COMMITS = 50;
const LONGEST_SUBJECT = 70;

/** By file, then by a line's text: the newest commit that wrote the line or changed one next to it. */
const writersOfLines = memoizeWeakly(({ commitsByFile }: History) =>
  memoize((file: string) => {
    const writers = new Map<string, Commit>();
    for (const commit of commitsByFile.get(file)?.toReversed() ?? []) {
      const lines = commit.lines?.[commit.files.indexOf(file)];
      if (lines) for (const line of lines.split('\n')) writers.set(line, commit);
    }
    return writers;
  }),
);

/** The method's own lines were written lately, or by a commit that reads like the report. */
export const methodHistory: Signal<Leads> = {
  group: 'history',
  read({ report, history, query, sources }) {
    const cited = citedCommits(report, history);
    const likeness = commitLikeness(query, history);
    const commitsOf = memoize((method: IndexedMethod): Commit[] => {
      const byLine = history && sources.has(method) ? writersOfLines(history)(method.file) : undefined;
      const lines = byLine?.size ? sources.get(method)!.split('\n') : [];
      return [...new Set(lines.flatMap((line) => byLine?.get(line.trim()) ?? []))];
    });
    return {
      features: {
        methodRecency: (method) => maxOf(commitsOf(method), ({ age }) => 1 - Math.log1p(age) / 8),
        methodInCitedTicket: flag((method) => commitsOf(method).some((commit) => cited.has(commit))),
        methodLikestCommit: (method) => maxOf(commitsOf(method), likeness.of),
      },
      reason(method) {
        const [likest] = bestOf(commitsOf(method), likeness.of, 1);
        if (likest && likeness.of(likest) >= NOTABLE_LIKENESS)
          return `changed by a related commit: "${subjectOf(likest)}"`;
        const recent = commitsOf(method).find(({ age }) => age < RECENT_COMMITS);
        return recent && `changed by a recent commit: "${subjectOf(recent)}"`;
      },
    };
  },
};

function subjectOf({ message }: Commit): string {
  const [subject = ''] = message.split(/\r?\n/);
  return subject.length > LONGEST_SUBJECT ? `${subject.slice(0, LONGEST_SUBJECT)}…` : subject;
}
