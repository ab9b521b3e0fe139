import { posix } from 'node:path';
import type { Commit } from '../../codebase/history/history';
import { maxOf, sumOf, Tally } from '../collections';
import { citedCommits, commitLikeness, freshness, pastWords } from './commit-likeness';
import { oncePerFile, type Feature } from './feature';
import type { Leads, Signal } from './signal';

const RECENT_COMMITS = 30;

/** The method's file was changed lately, or by commits that read like the report. */
export const fileHistory: Signal<Leads> = {
  group: 'history',
  read({ report, history, query }) {
    const commitsOf = (file: string): Commit[] => history?.commitsByFile.get(file) ?? [];
    const likeness = commitLikeness(query, history);
    const ofFile = (measure: (commits: Commit[]) => number): Feature =>
      oncePerFile(({ file }) => measure(commitsOf(file)));
    const total = (amountOf: (commit: Commit) => number): Feature =>
      ofFile((commits) => Math.log1p(sumOf(commits, (commit) => amountOf(commit) / Math.sqrt(commit.files.length))));
    const past = pastWords(query, history);
    const pastOfPackage = new Tally<string>();
    for (const [file, score] of past) pastOfPackage.add(posix.dirname(file), score ** 3);
    const cited = citedCommits(report, history);
    return {
      features: {
        fileRecency: ofFile(([newest]) => (newest ? 1 - Math.log1p(newest.age) / 9 : 0)),
        fileRecencyInDays: ofFile(([newest]) => (newest ? 1 / (1 + newest.days / 14) : 0)),
        fileChangesLately: total((commit) => freshness(commit, 150)),
        fileLikeCommits: total((commit) => likeness.of(commit) ** 3 * 4),
        fileLikestCommit: ofFile((commits) =>
          maxOf(commits, (commit) => likeness.of(commit) / commit.files.length ** 0.25),
        ),
        fileInCitedTicket: ofFile((commits) =>
          maxOf(commits, (commit) => (cited.has(commit) ? commit.files.length ** -0.25 : 0)),
        ),
        filePastWords: ({ file }) => past.of(file),
        packagePastWords: oncePerFile(({ file }) => Math.log1p(pastOfPackage.of(posix.dirname(file)))),
      },
      bearing: 'general',
      reason({ file }) {
        const [newest] = commitsOf(file);
        return newest && newest.age < RECENT_COMMITS ? 'its file was changed in a recent commit' : undefined;
      },
    };
  },
};
