import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import type { RouteMatch } from '../../../frameworks/names';
import type { Report, ReportedRequest } from '../../../report/report';
import { pointersTo, shortened, type Pointer } from './pointer';

const WEIGHTS: Record<RouteMatch<unknown>['fit'], number> = { exact: 3.5, 'unknown prefix': 3, 'other verb': 2.5 };

/** The handlers of a report's requests. Several requests share the weight, and the first has most of it. */
export function handlersOf(requests: readonly ReportedRequest[], { application }: Codebase): Pointer[] {
  const matched = requests
    .map((request) => ({
      request,
      matches: application.handlersOf(request).filter((match) => isMeant(request, match)),
    }))
    .filter(({ matches }) => matches.length > 0);
  // Spring's error JSON repeats the path without its verb.
  const withVerb = new Set(matched.flatMap(({ request }) => (request.verb ? pathOf(request) : [])));
  const distinct = matched.filter(({ request }) => request.verb ?? !withVerb.has(pathOf(request)));
  return distinct.flatMap(({ request, matches }, position) => {
    const { fit, route } = matches[0]!;
    const text = textOf(request);
    const reason = fit === 'other verb' ? `handles the path of ${text}, but for ${route.verb}` : `handles ${text}`;
    const weight = WEIGHTS[fit] - 0.3 * Math.log(distinct.length * (position + 1));
    return pointersTo(
      matches.map(({ route }) => route),
      { kind: 'request', text, reason, weight },
    );
  });
}

/** In a workspace without routes, such as an HTTP library, a request's headers may be what the report is about. */
export function isAboutRequest({ requests }: Report, codebase: Codebase): boolean {
  if (requests.length === 0 || codebase.application.routes.length === 0) return false;
  return handlersOf(requests, codebase).length > 0 || requests.some(({ hasFailed }) => hasFailed);
}

/** A request with a verb or a status is surely one. If none of them has a handler, the fault may well lie in another service. */
export function unhandled(
  requests: readonly ReportedRequest[],
  pointers: readonly Pointer[],
  codebase: Codebase,
): string[] {
  const request = requests.find(({ verb, hasFailed }) => verb ?? hasFailed);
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
