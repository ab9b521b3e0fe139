import { once } from '../program/collections';
import { simpleNameOf, type Place } from '../program/members';
import type { Program } from '../program/program';
import { routesOf } from './routes';

/** As OpenAPI Generator and Swagger Codegen name the interfaces that they write. */
const CONTRACT = /Api(Delegate)?$/;

/** The handlers whose routes stand in an interface that the build generates, and so cannot be read. */
export const contractHandlers = once((program: Program): Place[] => {
  const routed = new Set(routesOf(program).map(({ place }) => place));
  return program
    .typesMarked('Component')
    .map(({ member }) => member)
    .filter(({ details }) => details?.supertypes.some((type) => !type.reference && CONTRACT.test(simpleNameOf(type))))
    .flatMap(({ methods }) => methods)
    .filter((method) => method.outline.visibility === 'public' && !method.outline.isStatic && !routed.has(method));
});
