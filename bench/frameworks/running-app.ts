import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const VERB = /\b(GET|POST|PUT|PATCH|DELETE)\b/;

/** A route as the running application tells it. */
export interface ReportedRoute {
  verb: string;
  /** With the context path. */
  pattern: string;
  query: readonly string[];
  origin: string;
}

interface Started {
  port: string;
  routers: string[];
  resources: string[];
  ktor: { port: number; routes: string[] };
}

interface Mappings {
  dispatcherServlets?: { dispatcherServlet: Mapping[] };
  dispatcherHandlers?: { webHandler: Mapping[] };
  servlets?: { className: string; mappings: string[] }[];
}

interface Mapping {
  details?: {
    handlerMethod?: { className: string };
    requestMappingConditions?: {
      methods: string[];
      patterns: string[];
      params: { name: string; value?: string; negated: boolean }[];
    };
  };
}

/** Starts the application on free ports, hands its routes to `use`, and stops it. */
export async function withApplication(
  jar: string,
  stack: 'servlet' | 'reactive',
  use: (routes: ReportedRoute[]) => Promise<void>,
): Promise<void> {
  const flags = ['-XX:TieredStopAtLevel=1', '-jar', jar, `--spring.main.web-application-type=${stack}`];
  const child = spawn('java', flags, { stdio: ['ignore', 'pipe', 'inherit'] });
  const log: string[] = [];
  try {
    for await (const line of createInterface(child.stdout)) {
      if (line.startsWith('STARTED ')) return await use(await routesOf(JSON.parse(line.slice(8)) as Started, stack));
      log.push(line);
    }
    throw new Error(`The application did not start:\n${log.join('\n')}`);
  } finally {
    child.kill();
  }
}

async function routesOf({ port, routers, resources, ktor }: Started, stack: string): Promise<ReportedRoute[]> {
  const origin = `http://127.0.0.1:${port}`;
  const answer = await fetch(`${origin}/base/actuator/mappings`);
  const { contexts } = (await answer.json()) as { contexts: Record<string, { mappings: Mappings }> };
  const { dispatcherServlets, dispatcherHandlers, servlets = [] } = Object.values(contexts)[0]!.mappings;
  const route = (verb: string, path: string, query: string[] = []): ReportedRoute => {
    return { verb, pattern: `/base/${path}`.replace(/\/+/g, '/'), query, origin };
  };
  return [
    ...(dispatcherServlets?.dispatcherServlet ?? dispatcherHandlers!.webHandler).flatMap(({ details }) => {
      if (!details?.handlerMethod?.className.startsWith('forms.')) return [];
      const { methods, patterns, params } = details.requestMappingConditions!;
      const query = params.flatMap(({ name, value, negated }) => (negated ? [] : value ? `${name}=${value}` : name));
      return (methods.length > 0 ? methods : ['ANY']).flatMap((verb) =>
        patterns.map((path) => route(verb, path, query)),
      );
    }),
    // A container does not know which verbs a servlet takes.
    ...servlets.flatMap(({ className, mappings }) =>
      className.startsWith('forms.')
        ? mappings.map((path) => route('SOME', path.replace(/^\*/, '**/*').replace(/\/\*$/, '/**')))
        : [],
    ),
    ...routers.flatMap(routesInRouter).map(([verb, path]) => route(verb, path)),
    ...(stack === 'servlet' ? resources : []).map((line) => {
      const [verb, ...path] = line.split(' ');
      return route(verb!, `rest/${path.join('').replace(/\/$/, '')}`);
    }),
    ...(stack === 'servlet' ? ktor.routes : []).map((line) => ({
      verb: VERB.exec(line)![0],
      pattern: line.replace(/\/\(method.*/, ''),
      query: [],
      origin: `http://127.0.0.1:${ktor.port}`,
    })),
  ];
}

/** A router prints each group as `predicate => {`, and each route as `predicate -> handler`. */
function routesInRouter(printed: string): [verb: string, path: string][] {
  const pathIn = (predicate: string): string => /(?<=^|[\s(])\/[^\s)]*/.exec(predicate)?.[0] ?? '';
  const prefixes: string[] = [];
  return printed.split('\n').flatMap((line): [string, string][] => {
    if (line.trim() === '}') prefixes.pop();
    else if (line.endsWith('=> {')) prefixes.push(pathIn(line));
    else if (line.includes(' -> ')) return [[VERB.exec(line)![0], prefixes.join('') + pathIn(line.split(' -> ')[0]!)]];
    return [];
  });
}
