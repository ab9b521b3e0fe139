import { beansNamed } from '../beans/beans';
import { nearest } from '../program/collections';
import type { Place } from '../program/members';
import type { Program } from '../program/program';
import { textOf } from '../program/values';
import { linksTo, type Link } from './link';

const GUARDS = ['PreAuthorize', 'PostAuthorize', 'PreFilter', 'PostFilter'];
const BEAN_CALL = /@(\w+)\.(\w+)\s*\(/g;

/** From a method to the methods of beans that Spring Security's expressions call, as in `@rights.mayEdit(#id)`. */
export function guards(program: Program): Link[] {
  const ofClasses = program
    .typesMarked(...GUARDS)
    .flatMap(({ member: type, marking }) =>
      type.methods
        .filter((method) => method.outline.visibility === 'public' && !program.marking(method, marking.name))
        .map((member) => ({ member, marking })),
    );
  return [...program.placesMarked(...GUARDS), ...ofClasses].flatMap(({ member: place, marking }) => {
    const from = { place, line: Math.max(marking.written.line, place.outline.startLine) };
    return [...(textOf(marking.arguments.value) ?? '').matchAll(BEAN_CALL)].flatMap(([, bean, method]) => {
      const targets = methodsOfBean(program, bean!, method!, place.file);
      return linksTo(targets, { kind: 'guarded', from, isGuess: targets.length > 1 });
    });
  });
}

function methodsOfBean(program: Program, bean: string, method: string, from: string): Place[] {
  return nearest(beansNamed(program, bean), from, ({ file }) => file).flatMap(({ implementation }) =>
    implementation ? program.methodsNamed(implementation, method) : [],
  );
}
