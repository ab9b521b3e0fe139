import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import type { Message } from '../../../frameworks/names';
import type { Report } from '../../../report/report';
import { groupBy, memoizeWeakly } from '../../collections';
import type { MessageMatch } from '../evidence';
import { excerptOf, passagesOf, wordsOf } from './passages';
import { PhraseFinder, type Phrase } from './phrase-finder';
import { likelyHolders } from './text-holders';

interface Holder {
  method: IndexedMethod;
  line: number;
  via: MessageMatch['via'];
  phrase: Phrase;
}

const MAX_MATCHES = 60;
const MAX_BUNDLE_MATCHES = 40;
/** The number of matched characters at which a match has about two thirds of its full strength. */
const TELLING_LENGTH = 22;
const MIN_STRENGTH = 0.05;

/** The methods that log or throw text which the report holds. */
export function matchMessages(report: Report, codebase: Codebase): MessageMatch[] {
  const passages = passagesOf(report);
  const finder = new PhraseFinder(passages, report.quotedStrings);
  const direct = likelyHolders(passages, codebase).flatMap((method): Holder | [] => {
    const phrase = finder.longest(method.outline.literals);
    return phrase ? { method, line: phrase.line, via: 'literal', phrase } : [];
  });
  const longestFirst = [...direct, ...bundleHolders(finder, codebase)].sort(byLength);
  const holders = longestFirst.flatMap((holder, rank) =>
    rank < MAX_MATCHES ? [holder, ...throughConstant(holder, codebase)] : [holder],
  );

  const strengthOf = strengthAmong(holders, codebase);
  const strongest = new Map<IndexedMethod, Holder & { strength: number }>();
  for (const holder of holders) {
    const strength = strengthOf(holder.phrase);
    if (strength > (strongest.get(holder.method)?.strength ?? MIN_STRENGTH)) {
      strongest.set(holder.method, { ...holder, strength });
    }
  }
  return [...strongest.values()]
    .map((match) => ({ ...match, isInTest: isInTest(match.method, codebase) }))
    .sort(
      (a, b) =>
        Number(a.isInTest) - Number(b.isInTest) || b.strength - a.strength || a.method.ordinal - b.method.ordinal,
    )
    .slice(0, MAX_MATCHES)
    .map(({ phrase: { passage, start, end }, ...match }) => ({
      ...match,
      text: excerptOf(passage, start, end),
      place: passage.place,
    }));
}

function isInTest({ fileOrdinal }: IndexedMethod, { files }: Codebase): boolean {
  return files[fileOrdinal]?.isTest ?? false;
}

function byLength(a: { phrase: Phrase }, b: { phrase: Phrase }): number {
  return b.phrase.words.length - a.phrase.words.length;
}

function throughConstant({ method: constant, phrase, via }: Holder, { application }: Codebase): Holder[] {
  if (constant.outline.kind !== 'field' || via === 'bundle') return [];
  return application
    .usersOfConstant(constant)
    .map(({ place, line }) => ({ method: place, line, via: 'constant', phrase }));
}

function bundleHolders(finder: PhraseFinder, { application }: Codebase): Holder[] {
  const probes = probeWordsOf(application.messages);
  const matches = application.messages.flatMap(({ key, text }, index) => {
    const mayMatch = probes[index]?.every((word) => finder.hasWord(word));
    const phrase = mayMatch ? finder.longest([{ text, line: 0 }]) : undefined;
    return phrase ? { key, phrase } : [];
  });
  // Many languages may have the same text for a key.
  return [...groupBy(matches.sort(byLength), ({ key }) => key)]
    .slice(0, MAX_BUNDLE_MATCHES)
    .flatMap(([key, [longest]]) =>
      application
        .usersOfMessage(key)
        .map(({ place, line }): Holder => ({ method: place, line, via: 'bundle', phrase: longest!.phrase })),
    );
}

/** Each message's first two fixed words, which rule out nearly all of them at little cost. */
const probeWordsOf = memoizeWeakly((messages: readonly Message[]) =>
  messages.map(({ text }) => wordsOf(text.slice(0, 100).replace(/\{[^{}]*(?:\}|$)|%[\d$.]*\w/g, ' ')).slice(0, 2)),
);

/** A match is strong if it is long, few methods share it, and no other method explains more of the same text. */
function strengthAmong(holders: Holder[], codebase: Codebase): (phrase: Phrase) => number {
  const mainCode = holders.filter(({ method }) => !isInTest(method, codebase));
  const sharers = new Map<string, Set<IndexedMethod>>();
  for (const { method, phrase } of mainCode.filter(({ method }) => method.outline.kind !== 'field')) {
    sharers.set(phrase.words, (sharers.get(phrase.words) ?? new Set()).add(method));
  }
  const longest = [...new Set(mainCode.map(({ phrase }) => phrase))].slice(0, MAX_MATCHES);
  return ({ passage, start, end, words }) => {
    const isInsideAnother = longest.some(
      (other) =>
        other.passage === passage &&
        other.start <= start &&
        end <= other.end &&
        other.words.includes(words) &&
        other.words !== words,
    );
    const length = 1 - Math.exp(-words.length / TELLING_LENGTH);
    return (length * (isInsideAnother ? 0.4 : 1)) / Math.sqrt(sharers.get(words)?.size ?? 1);
  };
}
