import type { Route } from '../names';
import { moduleOf, nearest, once } from '../program/collections';
import type { Place } from '../program/members';
import type { Program } from '../program/program';
import { textsOf } from '../program/values';
import { applicationValues } from '../settings/values';
import { combine, type Endpoint } from './endpoint';
import { jaxRsResources } from './jax-rs';
import { ktorRoutes } from './ktor';
import { RequestMatcher } from './match-request';
import { routerFunctions } from './router-functions';
import { servlets } from './servlets';
import { springMappings, viewControllers } from './spring-mappings';

const SOURCES = [springMappings, viewControllers, routerFunctions, jaxRsResources, servlets, ktorRoutes];

const SERVICE_SETTINGS = ['spring.application.name', 'server.port', 'quarkus.http.port', 'ktor.deployment.port'];
const ROOT_SETTINGS = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.webflux.base-path',
  'quarkus.http.root-path',
  'ktor.deployment.rootPath',
];
/** What tells the path of each dispatcher below the root: settings, and the class that web.xml maps. */
const DISPATCHERS = {
  spring: { settings: ['spring.mvc.servlet.path', 'server.servlet.path'], servlet: /DispatcherServlet$/ },
  'jax-rs': {
    settings: ['spring.jersey.application-path', 'quarkus.rest.path', 'quarkus.resteasy.path', 'cxf.path'],
    servlet: /jersey|resteasy|cxf/i,
  },
};

export const routesOf = once((program: Program): Route<Place>[] => {
  const applications = new Map<string, Pick<Route<Place>, 'contextPaths' | 'service'>>();
  const routes = new Map<string, Route<Place>>();
  for (const endpoint of SOURCES.flatMap((source) => source(program))) {
    const { place, line, verb, pattern, parameters = [], dispatcher } = endpoint;
    const application = `${dispatcher} ${moduleOf(place.file)}`;
    if (!applications.has(application)) {
      const service = new Set(
        applicationValues(program, place.file, ...SERVICE_SETTINGS).map((name) => name.toLowerCase()),
      );
      applications.set(application, {
        contextPaths: contextPathsOf(program, endpoint),
        service: [...service].filter(Boolean),
      });
    }
    const route = { place, line, verb, pattern, parameters, ...applications.get(application)! };
    routes.set([pattern, verb, place.file, place.key, line].join(' '), route);
  }
  return [...routes.keys()].sort().map((key) => routes.get(key)!);
});

export const matcherOf = once((program: Program) => new RequestMatcher(routesOf(program)));

function contextPathsOf(program: Program, { place: { file }, dispatcher }: Endpoint): string[] {
  const roots = ['', ...applicationValues(program, file, ...ROOT_SETTINGS)];
  const below = ['', ...(dispatcher === 'server' ? [] : dispatcherPaths(program, file, dispatcher))];
  return [...new Set(combine(roots, below).map((path) => path.replace(/\/\*?$/, '')))].filter(Boolean);
}

function dispatcherPaths(program: Program, file: string, dispatcher: keyof typeof DISPATCHERS): string[] {
  const { settings, servlet } = DISPATCHERS[dispatcher];
  const mapped = program.entries('servlet').filter(({ key, text }) => servlet.test(text) && key.endsWith('/*'));
  const inCode =
    dispatcher === 'spring'
      ? program.calls('addPathPrefix').map(({ place, arguments: [prefix] }) => ({ place, value: prefix?.value }))
      : program
          .typesMarked('ApplicationPath')
          .map(({ member, marking }) => ({ place: member, value: marking.arguments.value }));
  const declared = [...mapped.map(({ place, key }) => ({ place, value: key })), ...inCode];
  return [
    ...applicationValues(program, file, ...settings),
    ...nearest(declared, file, ({ place }) => place.file).flatMap(({ value }) => textsOf(value)),
  ];
}
