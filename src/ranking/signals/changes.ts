import type { IndexedMethod } from '../../codebase/codebase';
import { attachmentOf, type ChangedPlace, type Changes, changeWords } from '../../protocol/attachments';
import { type Features, weightedSum } from '../attachment-weights';
import type { Clues } from '../clues';
import { groupBy, memoize, sumOf, Tally } from '../collections';
import { weighText } from '../text/query';
import type { Signal } from './signal';

/**
 * How often a regression lies in a changed place, and next to one, for each time that it lies anywhere. These are set
 * by judgment: a change can also wake an old fault, or the cause can be a new library.
 */
const ODDS_OF_CHANGED = 8;
const ODDS_OF_NEAR = 1;
const NEAR = {
  callees: 'is called by',
  callers: 'calls',
  overriders: 'overrides',
  readers: 'reads a field that is written by',
  targets: 'is reached from',
  sources: 'leads to',
} as const;

/** The changed places share most of the suspicion, so the fewer they are, the more each rises. */
export const changes: Signal = {
  group: 'attachments',
  read(clues) {
    const attached = attachmentOf(clues.attachments, 'changes');
    if (!attached) return {};
    const changed = changedIn(attached, clues);
    const shares = sharesOf(changeFeatures(attached, clues), clues.attachmentWeights.changes);
    const near = nearOf(shares, clues);
    return {
      bearing: 'direct',
      logOdds: (method) => logOddsOf(shares.of(method), near.shares.of(method), clues.scope.methods.length),
      reason(method) {
        const [place, link] = [changed.get(method), near.links.get(method)];
        return place ? changeWords(place, attached) : link && `${link}, which changed since ${attached.since}`;
      },
      // What only a failing run reached says more.
      lines: (method) =>
        attachmentOf(clues.attachments, 'coverage')
          ? []
          : (changed.get(method)?.offsets.map((offset) => method.startLine + offset) ?? []),
    };
  },
};

function logOddsOf(share: number, nearShare: number, places: number): number {
  return Math.log1p(places * (ODDS_OF_CHANGED * share + ODDS_OF_NEAR * nearShare));
}

function changedIn({ places }: Changes, { codebase, scope }: Clues): Map<IndexedMethod, ChangedPlace> {
  return new Map(
    places.flatMap((place) => {
      const method = codebase.method(place.id);
      return method && scope.methodMask[method.ordinal] ? [[method, place] as const] : [];
    }),
  );
}

/** `npm run bench:since` fits their weights. */
export function changeFeatures(attached: Changes, clues: Clues): Map<IndexedMethod, Features> {
  const { query, methodSearch, scope } = clues;
  const rarityOf = memoize((term: string) =>
    Math.log((1 + scope.methods.length) / (1 + methodSearch('body').postings(term).frequency)),
  );
  const likenessOf = memoize((subject: string) =>
    Math.log1p(sumOf(weighText(subject).keys(), (term) => (query.all.has(term) ? rarityOf(term) : 0))),
  );
  const featuresOf = (
    { startLine, endLine }: IndexedMethod,
    { isNew, size, offsets, edit }: ChangedPlace,
  ): Features => {
    const by = attached.edits[edit]?.by;
    return {
      size: Math.log1p(size),
      // A long method is soon touched by chance.
      changedShare: isNew ? 0 : Math.log((offsets.length + 1) / (endLine - startLine + 2)),
      subjectWords: typeof by === 'object' ? likenessOf(by.subject) : 0,
    };
  };
  return new Map([...changedIn(attached, clues)].map(([method, place]) => [method, featuresOf(method, place)]));
}

/** They add up to 1. */
function sharesOf(features: ReadonlyMap<IndexedMethod, Features>, weights: Features): Tally<IndexedMethod> {
  const odds = [...features].map(([place, own]) => [place, Math.exp(weightedSum(own, weights))] as const);
  const total = sumOf(odds, ([, own]) => own);
  return new Tally(odds.map(([place, own]) => [place, own / total]));
}

/** Each changed place hands its share to its unchanged neighbours, in equal parts. */
function nearOf(
  changed: Tally<IndexedMethod>,
  { codebase, scope }: Clues,
): { shares: Tally<IndexedMethod>; links: Map<IndexedMethod, string> } {
  const edges = (Object.keys(NEAR) as (keyof typeof NEAR)[]).flatMap((relation) =>
    codebase.nearby([...changed.keys()], relation).flatMap(({ origin, method }) => {
      const target = scope.outermost(method);
      return scope.has(target) && !changed.has(target) ? { origin, target, relation } : [];
    }),
  );
  const near = { shares: new Tally<IndexedMethod>(), links: new Map<IndexedMethod, string>() };
  for (const [origin, own] of groupBy(edges, ({ origin }) => origin)) {
    const part = changed.of(origin) / own.length;
    for (const { target, relation } of own) {
      if (part > near.shares.of(target)) near.links.set(target, `${NEAR[relation]} ${origin.name}`);
      near.shares.add(target, part);
    }
  }
  return near;
}
