import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import { termsOf } from '../../../codebase/text/terms';
import type { ReportedRequest } from '../../../report/report';
import { maxOf } from '../../collections';

/** How operations are usually named. */
const DOINGS: Record<string, RegExp> = {
  GET: /^(get|find|list|load|read|search|show|fetch|query|retrieve|export)/,
  POST: /^(add|create|post|save|register|submit)/,
  PUT: /^(update|put|edit|replace|set)/,
  PATCH: /^(update|patch|edit)/,
  DELETE: /^(delete|remove)/,
};

/** Of the handlers whose routes are generated, those whose names and parameters best fit a request. */
export function likelyHandlers({ verb }: ReportedRequest, path: string, { application }: Codebase): IndexedMethod[] {
  const segments = path.split('/').filter((segment) => /^\D+$/.test(segment));
  const fits = new Map(application.contractHandlers.map((handler) => [handler, fitOf(handler, verb, segments)]));
  const best = maxOf([...fits.values()], (fit) => fit);
  return [...fits.keys()].filter((handler) => best > 0 && fits.get(handler) === best);
}

/** The last segment that a name has is what the operation is about. Words of the name that the path lacks count against it. */
function fitOf({ outline }: IndexedMethod, verb: string | undefined, segments: string[]): number {
  const { simpleName } = outline;
  const doing = Object.keys(DOINGS).filter((key) => DOINGS[key]!.test(simpleName));
  if (verb && doing.length > 0 && !doing.includes(verb)) return 0;
  const name = simpleName.toLowerCase();
  const stems = segments.map((segment) => termsOf(segment.replace(/\W/g, '').toLowerCase())[0] ?? segment);
  const last = stems.findLastIndex((stem) => stem.length > 2 && name.includes(stem));
  if (last < 0) return 0;
  const covered = [...new Set(stems)].filter((stem) => name.includes(stem)).join('').length / name.length;
  return last + 1 + Math.min(covered, 1) / 2 + (doing.includes(verb ?? 'GET') ? 0.3 : 0);
}
