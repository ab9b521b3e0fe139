import type { Commit, History } from '../../codebase/history/history';
import { termsOf } from '../../codebase/text/terms';
import type { Report } from '../../report/report';
import { maxOf, memoizeWeakly, Tally } from '../collections';
import { rarityOf } from '../text/field-search';
import type { Query } from '../text/query';

const TYPICAL_MESSAGE_TERMS = 12;
const COMMON_TERM_COMMITS = 20;
const MAX_TICKETS = 20;

/** The next history has nearly the same messages. */
let termsByMessage = new Map<string, string[]>();

const messageIndexOf = memoizeWeakly(({ commits }: History) => {
  const termsIn = (message: string): string[] => termsByMessage.get(message) ?? [...new Set(termsOf(message))];
  termsByMessage = new Map(commits.map(({ message }) => [message, termsIn(message)]));
  const index = new Map<string, { commit: Commit; weight: number }[]>();
  for (const commit of commits) {
    const terms = termsIn(commit.message);
    const entry = { commit, weight: 1 / (1.5 + terms.length / TYPICAL_MESSAGE_TERMS) };
    for (const term of terms) if (!index.get(term)?.push(entry)) index.set(term, [entry]);
  }
  return index;
});

const likenesses = memoizeWeakly((query: Query) =>
  memoizeWeakly((history: History) => {
    const scores = new Tally<Commit>();
    for (const [term, inProse] of query.prose) {
      const entries = messageIndexOf(history).get(term) ?? [];
      const worth = (inProse / 3 + (query.title.get(term) ?? 0)) * rarityOf(entries.length, history.commits.length);
      for (const { commit, weight } of entries) scores.add(commit, worth * weight);
    }
    return sharesOfBest(scores);
  }),
);

/** How much each commit's message reads like the report, from 0 to 1. */
export function commitLikeness(query: Query, history: History | undefined): Tally<Commit> {
  return history ? likenesses(query)(history) : new Tally();
}

/** The numbers of tickets, written as `#123` or `SHOP-123`. */
export function ticketsIn(text: string): string[] {
  return text.match(/(?<=#|\b(?!UTF|ISO|SHA|RFC)[A-Z][A-Z0-9]{2,15}-)\d{2,6}\b/g) ?? [];
}

/** The commits for tickets that the report refers to. */
export function citedCommits({ prose }: Report, history: History | undefined): Set<Commit> {
  const tickets = [...new Set(ticketsIn(prose))].slice(0, MAX_TICKETS);
  const commits = history && tickets.length > 0 ? history.commits : [];
  return new Set(
    commits.filter(({ message }) =>
      tickets.some((ticket) => message.includes(ticket) && ticketsIn(message).includes(ticket)),
    ),
  );
}

/** How much the messages of all of each file's commits, taken together, read like the report, from 0 to 1. */
export function pastWords(query: Query, history: History | undefined): Tally<string> {
  if (!history) return new Tally();
  const scores = new Tally<string>();
  for (const [term, inOpening] of query.opening) {
    const entries = messageIndexOf(history).get(term) ?? [];
    if (entries.length > Math.max(COMMON_TERM_COMMITS, history.commits.length / 10)) continue;
    const counts = new Tally<string>();
    for (const { commit } of entries) for (const file of commit.files) counts.add(file, commit.files.length ** -0.5);
    const worth = (inOpening / 2 + (query.title.get(term) ?? 0)) * rarityOf(entries.length, history.commits.length);
    for (const [file, count] of counts) {
      scores.add(file, (worth * count) / (count + 0.5 + history.commitsByFile.get(file)!.length / 20));
    }
  }
  return sharesOfBest(scores);
}

function sharesOfBest<Key>(scores: Tally<Key>): Tally<Key> {
  const best = maxOf(scores.values(), (score) => score);
  return new Tally([...scores].map(([key, score]) => [key, score / (best + 1)]));
}

/** Near 1 for the newest commit, and halved by every `halfLife` commits since. */
export function freshness({ age }: Commit, halfLife: number): number {
  return 0.5 ** (age / halfLife);
}
