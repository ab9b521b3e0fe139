import type { Request } from '../names';
import { once, Table } from '../program/collections';
import { siteOf, type Place, type Type } from '../program/members';
import type { Program } from '../program/program';
import { textOf, textsOf } from '../program/values';
import { combine, pathsOf } from '../routes/endpoint';
import { RequestMatcher } from '../routes/match-request';
import { PathPattern, UNKNOWN_PART } from '../routes/path-pattern';
import { matcherOf, routesOf } from '../routes/routes';
import { mappingOf, requestsOf } from '../routes/spring-mappings';
import { withValues } from '../settings/values';
import type { Link } from './link';

/** From the methods of Feign clients and HTTP interfaces to the handlers in the workspace that serve them. */
export function httpClients(program: Program): Link[] {
  const clients = new Set([
    ...program.typesMarked('FeignClient').map(({ member }) => member),
    ...program.placesMarked('HttpExchange', 'RequestLine').map(({ member }) => member.type!),
  ]);
  return [...clients]
    .filter(({ isInterface }) => isInterface)
    .flatMap((client) => {
      const feign = program.marking(client, 'FeignClient')?.arguments ?? {};
      const service = withValues(program, client.file, textOf(feign.value) ?? '', () => '').toLowerCase();
      const matcher = matchersByService(program).get(service) ?? matcherOf(program);
      const prefixes = pathsOf(program, client.file, feign.path);
      return program.methodsOf(client).flatMap((method) =>
        requestsBy(program, client, method).flatMap(({ verb, path }) => {
          const matches = combine(prefixes, [path])
            .flatMap((path) => matcher.match({ verb, path }))
            .filter(({ route, fit }) => fit !== 'other verb' && new PathPattern(route.pattern).literalSegments > 0);
          return matches.map(({ route, fit }): Link => ({
            kind: 'requests',
            from: siteOf(method),
            to: route.place,
            detail: `${verb} ${route.pattern}`,
            isGuess: matches.length > 1 || fit !== 'exact',
          }));
        }),
      );
    });
}

function requestsBy(program: Program, client: Type, method: Place): Request[] {
  const mapping = mappingOf(program, method);
  if (mapping) {
    return requestsOf(program, client, mapping).map(({ verb, pattern }) => ({
      verb: verb === 'ANY' ? 'GET' : verb,
      path: pattern.replace(`/${UNKNOWN_PART}`, '').replace(/^\/https?:\/\/[^/]*/, ''),
    }));
  }
  return textsOf(program.marking(method, 'RequestLine')?.arguments.value).map((line) => {
    const [verb, path = '/'] = line.trim().split(/\s+/);
    return { verb, path };
  });
}

/** Where the workspace has the service that a client names, only its routes count. */
const matchersByService = once((program: Program): ReadonlyMap<string, RequestMatcher<Place>> => {
  const routes = Table.of(routesOf(program), ({ service }) => service);
  return new Map(Array.from(routes.keys, (service) => [service, new RequestMatcher(routes.get(service))]));
});
