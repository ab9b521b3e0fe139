import type { IndexedMethod, Neighbour } from '../../codebase/codebase';
import type { Clues } from '../clues';
import { groupBy, Tally } from '../collections';
import { lastSegment } from '../scope';
import type { FailedTest } from './failed-tests';
import type { TestSource } from './test-source';

const DEPTH = 6;
const FRONTIER = 150;
/** What is left of a lead after one call. A method that only hands on its arguments takes nothing away. */
const PER_CALL = 0.7;
const GUESSED_EDGE = 0.5;

/** How strongly a part of the tests leads to each method: 1 for what it calls, and less with each call from there. */
export function reachOf(
  tests: readonly FailedTest[],
  part: Exclude<keyof TestSource, 'text'>,
  { codebase, scope }: Clues,
  mayHaveRun: (method: IndexedMethod) => boolean,
): Tally<IndexedMethod> {
  const callsOf = (origins: IndexedMethod[]): Map<IndexedMethod, Neighbour[]> => {
    const parts = origins.flatMap((origin) =>
      scope.fileOf(origin).methods.filter((own) => scope.outermost(own) === origin),
    );
    return groupBy(codebase.nearby(parts, 'callees'), ({ origin }) => scope.outermost(origin));
  };
  const reach = new Tally<IndexedMethod>();
  let frontier = new Tally<IndexedMethod>();
  const ofTests = callsOf(tests.map(({ method }) => method));
  for (const test of tests) {
    for (const { method } of ofTests.get(test.method) ?? []) if (isWritten(method, test[part])) frontier.set(method, 1);
  }
  for (let depth = 0; depth < DEPTH && frontier.size > 0; depth++) {
    const overriders = codebase.nearby([...frontier.keys()], 'overriders').filter(({ method }) => mayHaveRun(method));
    for (const [origin, own] of groupBy(overriders, ({ origin }) => origin)) {
      for (const { method } of own) frontier.raise(method, frontier.of(origin) / Math.sqrt(own.length));
    }
    const gained = frontier.largest(FRONTIER).filter((method) => frontier.of(method) > reach.of(method));
    for (const method of gained) reach.set(method, frontier.of(method));
    frontier = new Tally();
    for (const [origin, calls] of callsOf(gained)) {
      const isPassage = origin.outline.isTrivial || scope.fileOf(origin).isTest;
      for (const { method, certainty } of calls) {
        if (method.outline.hasBody && !mayHaveRun(method)) continue;
        const share = (isPassage ? 1 : PER_CALL) * (certainty === 'exact' ? 1 : GUESSED_EDGE);
        frontier.raise(method, reach.of(origin) * share);
      }
    }
  }
  return reach;
}

/** An edge has one line however often the call is made, so the words tell which statements make it. */
function isWritten({ outline: { simpleName, typeName } }: IndexedMethod, words: ReadonlySet<string>): boolean {
  const property = simpleName.replace(/^[gs]et(.)/, (_, first: string) => first.toLowerCase());
  return words.has(simpleName === '<init>' ? lastSegment(typeName) : simpleName) || words.has(property);
}
