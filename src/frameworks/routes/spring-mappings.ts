import type { Marking } from '../program/annotations';
import { siteOf, type Place, type Type } from '../program/members';
import type { Program } from '../program/program';
import { textsOf, wordsOf } from '../program/values';
import { combine, inheritedMappings, pathsOf, type Endpoint } from './endpoint';

const MAPPINGS = ['RequestMapping', 'HttpExchange'];

/** The annotated controllers of Spring MVC and WebFlux, with what they inherit. */
export function springMappings(program: Program): Endpoint[] {
  const marked = program.typesMarked('Controller', 'RequestMapping').map(({ member }) => member);
  const types = new Set(marked.flatMap((type) => program.descent(type)));
  return [...types]
    .filter((type) => isController(program, type))
    .flatMap((type) =>
      [...inheritedMappings(program, type, (method) => mappingOf(program, method))].flatMap(([handler, mapping]) =>
        requestsOf(program, type, mapping).map((request) => ({
          ...siteOf(handler),
          ...request,
          dispatcher: 'spring' as const,
        })),
      ),
    );
}

export function mappingOf(program: Program, member: Place | Type): Marking | undefined {
  return program.marking(member, ...MAPPINGS);
}

/** What a method's mapping comes to, together with that of its type. */
export function requestsOf(
  program: Program,
  type: Type,
  { arguments: own }: Marking,
): Pick<Endpoint, 'verb' | 'pattern' | 'parameters'>[] {
  const shared = program.ancestry(type).flatMap((ancestor) => mappingOf(program, ancestor) ?? [])[0]?.arguments ?? {};
  const verbs = new Set([...wordsOf(shared.method), ...wordsOf(own.method)]);
  const parameters = [...textsOf(shared.params), ...textsOf(own.params)];
  const patterns = combine(pathsOf(program, type.file, shared.value), pathsOf(program, type.file, own.value));
  return (verbs.size > 0 ? [...verbs] : ['ANY']).flatMap((verb) =>
    patterns.map((pattern) => ({ verb, pattern, parameters })),
  );
}

/** A class without a stereotype may be made by a `@Bean` method or in XML, unless it is only there to be extended. */
function isController(program: Program, type: Type): boolean {
  if (type.isInterface || type.methods.some(({ outline }) => !outline.hasBody)) return false;
  return program.marking(type, 'Component') !== undefined || program.descent(type).length === 1;
}

export function viewControllers(program: Program): Endpoint[] {
  return program
    .calls('addViewController', 'addRedirectViewController', 'addStatusController')
    .flatMap(({ place, line, arguments: [path] }) =>
      combine([''], pathsOf(program, place.file, path?.value)).map((pattern) => ({
        place,
        line,
        verb: 'GET',
        pattern,
        dispatcher: 'spring' as const,
      })),
    );
}
