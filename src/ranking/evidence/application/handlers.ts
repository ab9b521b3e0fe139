import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import type { RouteMatch } from '../../../frameworks/names';
import type { Report, ReportedRequest } from '../../../report/report';
import { likelyHandlers } from './likely-handlers';
import { pointersTo, shortened, type Pointer } from './pointer';

const WEIGHTS: Record<RouteMatch<unknown>['fit'], number> = { exact: 3.5, 'unknown prefix': 3, 'other verb': 2.5 };
const GUESSED = 3;

/** The handlers of a report's requests. Several requests share the weight, and the first with a verb has most of it. */
export function handlersOf(requests: readonly ReportedRequest[], codebase: Codebase): Pointer[] {
  const { application } = codebase;
  const matched = requests
    .map((request) => ({
      request,
      matches: application.handlersOf(request).filter((match) => isMeant(request, match)),
    }))
    .filter(({ matches }) => matches.length > 0);
  // A route that fits only without the path's first segments may be another operation's, beside a generated one.
  const guessed = matched.some(({ matches }) => matches[0]!.fit === 'exact') ? [] : guessedHandlers(requests, codebase);
  // Spring's error JSON repeats the path without its verb.
  const withVerb = new Set(matched.flatMap(({ request }) => (request.verb ? pathOf(request) : [])));
  const distinct = matched.filter(({ request }) => request.verb ?? !withVerb.has(pathOf(request)));
  const surestFirst = distinct.toSorted((left, right) => Number(isSure(right.request)) - Number(isSure(left.request)));
  const routed = surestFirst.flatMap(({ request, matches }, position) => {
    const { fit, route } = matches[0]!;
    const text = textOf(request);
    const reason = fit === 'other verb' ? `handles the path of ${text}, but for ${route.verb}` : `handles ${text}`;
    const weight = WEIGHTS[fit] - 0.3 * Math.log(distinct.length * (position + 1));
    return pointersTo(
      matches.map(({ route }) => route),
      { kind: 'request', text, reason, weight },
    );
  });
  return [...routed, ...guessed];
}

function guessedHandlers(requests: readonly ReportedRequest[], codebase: Codebase): Pointer[] {
  const request = requests.find(isSure);
  if (!request) return [];
  const text = textOf(request);
  return pointersTo(
    likelyHandlers(request, pathOf(request), codebase).map((place) => ({ place, line: place.outline.nameLine })),
    { kind: 'request', text, reason: `may handle ${text}, by its name: its route is generated`, weight: GUESSED },
  );
}

function isSure({ verb, hasFailed }: ReportedRequest): boolean {
  return Boolean(verb ?? hasFailed);
}

/** In a workspace without routes, such as an HTTP library, a request's headers may be what the report is about. */
export function isAboutRequest({ requests }: Report, codebase: Codebase): boolean {
  if (requests.length === 0) return false;
  if (handlersOf(requests, codebase).length > 0) return true;
  return requests.some(({ hasFailed }) => hasFailed) && codebase.application.routes.length > 0;
}

/** If no request has a handler, the fault may well lie in another service. */
export function unhandled(
  requests: readonly ReportedRequest[],
  pointers: readonly Pointer[],
  codebase: Codebase,
): string[] {
  const request = requests.find(isSure);
  if (!request || pointers.some(({ kind }) => kind === 'request') || codebase.application.routes.length === 0)
    return [];
  return [
    `No route in this workspace takes ${textOf(request)}. A library or another service may serve it, or its route may be computed.`,
  ];
}

function pathOf({ path }: ReportedRequest): string {
  return path.replace(/^\w+:\/\/[^/]*|\?.*/g, '');
}

function textOf(request: ReportedRequest): string {
  return shortened([request.verb, pathOf(request)].filter(Boolean).join(' '));
}

/** Any file's path or link fits `/**` or `/{page}`, and its end may fit a short route by chance. */
function isMeant({ verb, path }: ReportedRequest, { route, fit }: RouteMatch<IndexedMethod>): boolean {
  const literals = route.pattern.split('/').filter((segment) => /^[^{*]/.test(segment)).length;
  if (verb) return literals > 0 || !route.pattern.includes('*');
  return literals >= (fit === 'exact' || /^\w+:\/\/[^/]*(?:localhost|:\d)/.test(path) ? 1 : 2);
}
