import type { Request, Route, RouteMatch } from '../names';
import { PathPattern, UNKNOWN_PART } from './path-pattern';

const MAX_UNKNOWN_SEGMENTS = 3;

interface Candidate<Place> {
  route: Route<Place>;
  pattern: PathPattern;
  /** The request's segments below the context path. */
  values: readonly string[];
}

/** Finds the routes that an application would choose for a request. */
export class RequestMatcher<Place> {
  private readonly entries: { route: Route<Place>; pattern: PathPattern; prefixes: string[][] }[];

  constructor(routes: readonly Route<Place>[]) {
    this.entries = routes
      .map((route) => ({
        route,
        pattern: new PathPattern(route.pattern),
        prefixes: [...route.contextPaths, ''].map(segmentsOf).sort((a, b) => b.length - a.length),
      }))
      .filter(({ pattern }) => pattern.literalSegments > 0 || !pattern.text.includes(UNKNOWN_PART));
  }

  match({ verb: writtenVerb, path: written }: Request): RouteMatch<Place>[] {
    const verb = writtenVerb?.toUpperCase();
    const [, host = '', path = '', query = ''] = /^(?:\w+:\/\/([^/]*))?([^?#]*)\??([^#]*)/.exec(written.trim())!;
    const values = segmentsOf(path);
    // A gateway's prefix is often the name of the service.
    const hints = [...host.split(/[.:]/), ...values.slice(0, 2)].map((hint) => hint.toLowerCase());
    const sent = { verb, path, hints, query: new URLSearchParams(query) };
    const best = (candidates: Candidate<Place>[], fit: RouteMatch<Place>['fit']): RouteMatch<Place>[] =>
      lowest(candidates, (candidate) => orderOf(candidate, sent)).map(({ route }) => ({ route, fit }));
    const takesVerb = ({ route }: Candidate<Place>): boolean =>
      !verb || route.verb === 'ANY' || route.verb === verb || (verb === 'HEAD' && route.verb === 'GET');

    // A route such as `/**` or `/{page}` takes any path, so it says less than a near miss of another does.
    const isTelling = ({ pattern }: Candidate<Place>): boolean => pattern.literalSegments > 0;
    const whole = this.candidatesFor(values);
    const exact = whole.filter(takesVerb);
    if (exact.some((candidate) => isTelling(candidate) || !candidate.pattern.isOpenEnded)) return best(exact, 'exact');
    if (whole.some(isTelling)) return best(whole.filter(isTelling), 'other verb');
    for (let dropped = 1; dropped <= MAX_UNKNOWN_SEGMENTS && dropped < values.length; dropped++) {
      const below = this.candidatesFor(values.slice(dropped)).filter(isTelling).filter(takesVerb);
      if (below.length > 0) return best(below, 'unknown prefix');
    }
    return best(exact, 'exact');
  }

  /** People quote a path with its context path or without it. */
  private candidatesFor(all: readonly string[]): Candidate<Place>[] {
    return this.entries.flatMap(({ route, pattern, prefixes }) => {
      if (pattern.lastLiteral && !all.includes(pattern.lastLiteral)) return [];
      const values = prefixes
        .filter((prefix) => prefix.every((segment, place) => segment === all[place]))
        .map((prefix) => all.slice(prefix.length))
        .find((values) => pattern.matches(values));
      return values ? { route, pattern, values } : [];
    });
  }
}

/** Lower is better, compared from the left. */
function orderOf<Place>(
  { route, pattern, values }: Candidate<Place>,
  { verb, path, hints, query }: { verb?: string; path: string; hints: readonly string[]; query: URLSearchParams },
): number[] {
  const met = route.parameters.filter((condition) => holds(condition, query)).length;
  return [
    // A report often leaves the query out, and then it rules no route out.
    Number(query.size > 0 && met < route.parameters.length),
    values.length,
    Number(route.pattern.endsWith('/') !== path.endsWith('/')),
    ...pattern.breadth,
    route.parameters.length - met,
    -met,
    route.verb === (verb ?? 'GET') ? 0 : route.verb === 'ANY' ? 1 : 2,
    Number(!route.service.some((name) => hints.includes(name))),
    -pattern.countEchoes(values),
  ];
}

function holds(condition: string, query: URLSearchParams): boolean {
  const [, absent, name = '', unequal, value] = /^(!?)(.*?)(?:(!?)=(.*))?$/s.exec(condition)!;
  return (value === undefined ? query.has(name) : query.get(name) === value) !== Boolean(absent || unequal);
}

function lowest<Item>(items: readonly Item[], orderOf: (item: Item) => number[]): Item[] {
  const compare = (a: number[], b: number[]): number => a.map((value, index) => value - b[index]!).find(Boolean) ?? 0;
  const orders = items.map(orderOf);
  const [least] = orders.toSorted(compare);
  return items.filter((_, index) => compare(orders[index]!, least!) === 0);
}

/** Decoded, and without matrix parameters such as `;jsessionid=…`. */
function segmentsOf(path: string): string[] {
  return path
    .split('/')
    .map((segment) => segment.replace(/;.*/s, ''))
    .filter(Boolean)
    .map(decode);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
