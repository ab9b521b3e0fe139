import type { IndexedMethod } from '../../codebase/codebase';
import { termsOf } from '../../codebase/text/terms';
import type { Clues } from '../clues';
import { Tally } from '../collections';
import type { Pointer } from '../evidence/application/pointer';
import { isOnARequestsWay } from '../evidence/application/reach';
import { REPORT_WORDS } from '../text/report-words';
import { ofFewMethods } from './feature';
import type { Signal } from './signal';

/** What a handler gains besides, as the top frame of a bare trace does, when the request is all that the report says. */
const BARE_REQUEST = 6.5;
const FEW_TERMS = 3;
/** A trace shows where the request went, and leaves its route little to add. */
const BESIDE_FRAMES = 0.3;
/** An accessor or a declaration without a body only lies on the way. */
const PASSING_SHARE = 0.5;
/** What the SQL behind a request gains when the database is what failed. */
const FAILED_SQL = 4;
const DATABASE_ERROR =
  /(?:SQL|Sql|DataAccess|DataIntegrity|Persistence)\w{0,40}Exception|Error (?:querying|updating) database/;
const HTTP_WORDS = new Set(
  termsOf('get post put patch delete http curl request response returns gives status internal server path timestamp'),
);

/** The place handles a request in the report. */
export const handlers: Signal = {
  group: 'application',
  read(clues) {
    const handled = handledRequests(clues);
    if (handled.size === 0) return {};
    const extra = BARE_REQUEST * barenessOf(clues);
    const weights = [...handled].map(([place, { weight }]) => [place, (weight + extra) * shareOf(clues)] as const);
    return {
      logOdds: ofFewMethods(new Tally(weights)),
      bearing: 'direct',
      reason: (place) => handled.get(place)?.reason,
    };
  },
};

/** The place runs for a request in the report: a service, a statement, a listener or a template. */
export const behindHandlers: Signal = {
  group: 'application',
  read(clues) {
    const { report, evidence, scope, codebase } = clues;
    if (evidence.reached.size === 0) return {};
    const starts = new Set(evidence.pointers.filter(isOnARequestsWay).map(({ place }) => scope.outermost(place)));
    const blamesSql = DATABASE_ERROR.test(report.text);
    const weights = new Tally<IndexedMethod>();
    for (const [place, { weight }] of evidence.reached) {
      const share = shareOf(clues) * (place.outline.isTrivial || !place.outline.hasBody ? PASSING_SHARE : 1);
      const extra = blamesSql && codebase.application.sqlAt(place).tables.length > 0 ? FAILED_SQL : 0;
      if (!starts.has(scope.outermost(place))) weights.raise(scope.outermost(place), (weight + extra) * share);
    }
    return {
      logOdds: ofFewMethods(weights),
      reason(place) {
        const start = weights.has(place) ? evidence.reached.get(place)?.start : undefined;
        if (start?.kind === 'request') return `is reached by ${start.text}`;
        return start && `runs for ${start.place.name}, which ${start.reason}`;
      },
    };
  },
};

function handledRequests({ evidence, scope }: Clues): Map<IndexedMethod, Pointer> {
  const requests = evidence.pointers.filter(({ kind }) => kind === 'request');
  return new Map(requests.reverse().map((pointer) => [scope.outermost(pointer.place), pointer]));
}

function shareOf({ evidence }: Clues): number {
  return evidence.frames.length > 0 ? BESIDE_FRAMES : 1;
}

/** 1 if the report says nothing but its requests and that they fail, and less with each further word. */
function barenessOf({ report, query, evidence }: Clues): number {
  if (evidence.pointers.some(({ kind }) => kind !== 'request' && kind !== 'setting')) return 0;
  const ofRequests = new Set(termsOf(report.requests.map(({ path }) => path).join(' ')));
  const own = [...query.all.keys()].filter(
    (term) => !ofRequests.has(term) && !HTTP_WORDS.has(term) && !REPORT_WORDS.has(term) && !/^\d+$/.test(term),
  );
  return 1 / (1 + (own.length / FEW_TERMS) ** 2);
}
