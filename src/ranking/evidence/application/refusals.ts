import type { Codebase } from '../../../codebase/codebase';
import type { Gate } from '../../../frameworks/names';
import type { ReportedPart } from '../../../report/report';
import { pointersTo, type Pointer } from './pointer';

type Role = Gate<unknown>['role'];

const DOES: Record<Role, string> = {
  login: 'answers requests that are not signed in',
  access: 'answers requests that lack a permission',
  origin: 'sets which origins may send requests',
  rules: 'sets which requests are checked',
  filter: 'sees requests before their handlers',
};

/** People mix 401 and 403 up, and so do applications. A browser also blames CORS for a refusal that lacks its headers. */
const WEIGHTS: Record<string, Partial<Record<Role, number>>> = {
  401: { login: 3.5, access: 2, rules: 3, filter: 3 },
  403: { access: 3.5, login: 2.5, rules: 3, filter: 2.5 },
  CORS: { origin: 4, rules: 2.5, filter: 2, login: 2, access: 2 },
};

/** A request that is turned away never reaches its handler. */
export function ofRefusal({ name }: ReportedPart, { application }: Codebase): Pointer[] {
  const text = /^\d/.test(name) ? name : 'CORS';
  return Object.entries(WEIGHTS[text]!).flatMap(([role, weight]) =>
    pointersTo(
      application.gates.filter((gate) => gate.role === role),
      { kind: 'refusal', text, reason: `${DOES[role as Role]}, and the report has ${text}`, weight },
    ),
  );
}

/** Spring's 405 names the verb but not the path. All handlers that lack the verb stay in question, so none shares. */
export function ofRefusedVerb({ name: verb }: ReportedPart, { application: { routes } }: Codebase): Pointer[] {
  const taking = new Set(
    routes.filter((route) => route.verb === verb || route.verb === 'ANY').map(({ place }) => place),
  );
  return routes
    .filter(({ place }) => !taking.has(place))
    .map(({ place, line }) => ({ place, line, kind: 'refusal', text: '405', reason: `takes no ${verb}`, weight: 1.4 }));
}
