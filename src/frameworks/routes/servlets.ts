import { siteOf, type Place, type Site, type Type } from '../program/members';
import type { Call, Program } from '../program/program';
import { classesOf, textsOf } from '../program/values';
import { templatesNamed } from '../templates';
import { pathsOf, VERBS, type Endpoint } from './endpoint';

const VERB_OF_METHOD = new Map([
  ...VERBS.map((verb) => [`do${verb[0]}${verb.slice(1).toLowerCase()}`, verb] as const),
  ['service', 'ANY'],
]);

/** Servlets that are mapped by annotation, in web.xml, or by a registration in code. */
export function servlets(program: Program): Endpoint[] {
  const annotated = program
    .typesMarked('WebServlet')
    .flatMap(({ member, marking }) =>
      endpointsOf(program, member, pathsOf(program, member.file, marking.arguments.value)),
    );
  const described = program.entries('servlet').flatMap(({ key, text, place }) => {
    if (!text.includes('/')) return program.typesNamed(text).flatMap((type) => endpointsOf(program, type, [key]));
    return templatesNamed(program, text, place.file).map((page) => endpointOf(siteOf(page), 'ANY', key));
  });
  const registered = program.calls('ServletRegistrationBean', 'addServlet').flatMap((call) => {
    const types = call.arguments.flatMap(
      ({ type, value }) => program.type((classesOf(value)[0] ?? type)?.reference) ?? [],
    );
    return types.flatMap((type) => endpointsOf(program, type, mappingsOf(program, call)));
  });
  return [...annotated, ...described, ...registered];
}

/** The mappings among a registration's arguments, and those that are added before the next registration. */
function mappingsOf(program: Program, registration: Call): string[] {
  const { place, line, name } = registration;
  const follows = (call: Call): boolean => call.place === place && call.line >= line && call !== registration;
  const end = program.calls(name).find(follows)?.line ?? Infinity;
  const additions = program.calls('addMapping', 'addUrlMappings').filter((call) => follows(call) && call.line < end);
  return [registration, ...additions]
    .flatMap((call) => call.arguments.flatMap(({ value }) => textsOf(value)))
    .filter((text) => /^[/*]/.test(text));
}

function endpointsOf(program: Program, servlet: Type, mappings: readonly string[]): Endpoint[] {
  const handlers = new Map<string, Place>();
  for (const method of program.methodsOf(servlet)) {
    const verb = VERB_OF_METHOD.get(method.outline.simpleName);
    if (verb && !handlers.has(verb)) handlers.set(verb, method);
  }
  return [...handlers].flatMap(([verb, handler]) =>
    mappings.map((mapping) => endpointOf(siteOf(handler), verb, mapping)),
  );
}

/** `/` is the default servlet, which takes whatever no other does. */
function endpointOf(site: Site, verb: string, mapping: string): Endpoint {
  const pattern = mapping.startsWith('*.') ? `/**/${mapping}` : mapping.replace(/^\/$|\/\*$/, '/**') || '/';
  return { ...site, verb, pattern, dispatcher: 'server' };
}
