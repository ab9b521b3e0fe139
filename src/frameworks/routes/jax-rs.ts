import { siteOf, typesWithin, type Place, type Type } from '../program/members';
import type { Program } from '../program/program';
import { wordsOf } from '../program/values';
import { combine, inheritedMappings, pathsOf, VERBS, type Endpoint } from './endpoint';

const MAX_LOCATORS = 4;

/** Root resources, and the sub-resources that their locators return. */
export function jaxRsResources(program: Program): Endpoint[] {
  const roots = new Set(program.typesMarked('Path').flatMap(({ member }) => classesFor(program, member)));
  return [...roots].flatMap((type) => {
    const [path] = program.ancestry(type).flatMap((ancestor) => program.marking(ancestor, 'Path') ?? []);
    return endpointsOf(program, [type], pathsOf(program, type.file, path?.arguments.value));
  });
}

/** `trail` has the resource, and then those that led to it. */
function endpointsOf(program: Program, trail: readonly Type[], prefixes: readonly string[]): Endpoint[] {
  const type = trail[0]!;
  const declarations = inheritedMappings(program, type, (method) =>
    (verbOf(program, method) ?? program.marking(method, 'Path')) ? method : undefined,
  );
  return [...declarations].flatMap(([handler, declaration]): Endpoint[] => {
    const patterns = combine(
      prefixes,
      pathsOf(program, type.file, program.marking(declaration, 'Path')?.arguments.value),
    );
    const verb = verbOf(program, declaration);
    if (verb)
      return patterns.map((path) => ({ ...siteOf(handler), verb, pattern: translate(path), dispatcher: 'jax-rs' }));
    return typesWithin(declaration.details!.returns)
      .flatMap(({ reference }) => program.type(reference) ?? [])
      .flatMap((returned) => classesFor(program, returned))
      .filter((resource) => !trail.includes(resource) && trail.length <= MAX_LOCATORS)
      .flatMap((resource) => endpointsOf(program, [resource, ...trail], patterns));
  });
}

function classesFor(program: Program, type: Type): Type[] {
  return program.descent(type).filter(({ isInterface }) => !isInterface);
}

function verbOf(program: Program, method: Place): string | undefined {
  const marking = program.marking(method, ...VERBS, 'HttpMethod');
  return marking?.name === 'HttpMethod' ? wordsOf(marking.arguments.value)[0] : marking?.name;
}

/** JAX-RS allows spaces in a variable, and its expression may run over slashes. */
function translate(path: string): string {
  return path
    .replace(/\{\s*([\w.-]+)\s*(?:(:)\s*)?/g, '{$1$2')
    .replace(/\s+\}/g, '}')
    .replace(/(?<=\/)\{([\w.-]+):\(?\.[*+]\)?\}(?=\/|$)/g, '{*$1}');
}
