import { Table } from '../program/collections';
import { siteOf } from '../program/members';
import type { Call, Program } from '../program/program';
import { textOf, wordsOf } from '../program/values';
import { combine, pathsOf, VERBS, type Endpoint } from './endpoint';
import { functionOf, Nesting } from './nesting';

/** Spring's functional endpoints: the builder, the static functions, and Kotlin's `router` and `coRouter`. */
export function routerFunctions(program: Program): Endpoint[] {
  const isPredicate = (call: Call): boolean => call.arguments.length === 1 && !functionOf(call);
  const predicates = program.calls(...VERBS, 'path', 'method').filter(isPredicate);
  const predicatesIn = Table.of(predicates, ({ enclosing }) => [enclosing]);
  const ownPaths = ({ place, name, arguments: [first] }: Call): string[] =>
    name === 'method' || textOf(first?.value) === undefined ? [] : pathsOf(program, place.file, first!.value);
  const orEmpty = (paths: string[]): string[] => (paths.length > 0 ? paths : ['']);

  const groups = [...program.calls('nest', 'andNest'), ...program.calls('path').filter((call) => !isPredicate(call))];
  const nesting = new Nesting(
    program,
    groups.sort((a, b) => a.line - b.line),
    (group) => {
      if (group.receiverValue !== undefined && textOf(group.receiverValue) !== undefined) {
        return pathsOf(program, group.place.file, group.receiverValue);
      }
      // Kotlin writes the predicate before `nest`, and all else in its lambda.
      const conditions = group.arguments.length === 1 ? [group.chainedOn ?? []].flat() : predicatesIn.get(group);
      return orEmpty([group, ...conditions.filter(isPredicate)].flatMap(ownPaths));
    },
  );

  const endpointsOf = (call: Call, verb: string, paths: string[]): Endpoint[] => {
    const handler = program.place(functionOf(call)?.method);
    const site = handler ? siteOf(handler) : { place: call.place, line: call.line };
    const patterns = combine(nesting.prefixesOf(call), orEmpty(paths));
    return patterns.map((pattern) => ({ ...site, verb, pattern, dispatcher: 'spring' }));
  };
  const built = program
    .calls(...VERBS)
    .filter((call) => functionOf(call) ?? (call.arguments.length > 1 && ownPaths(call).length > 0 && isInRouter(call)))
    .flatMap((call) => endpointsOf(call, call.name, ownPaths(call)));
  const paired = program.calls('route', 'andRoute').flatMap((call) => {
    const conditions = call.arguments.length === 2 && isInRouter(call) ? predicatesIn.get(call) : [];
    const verbs = conditions.filter(({ name }) => VERBS.includes(name));
    if (verbs.length > 0) return verbs.flatMap((verb) => endpointsOf(call, verb.name, ownPaths(verb)));
    const [verb = 'ANY'] = wordsOf(conditions.find(({ name }) => name === 'method')?.arguments[0]?.value);
    return conditions.length > 0 ? endpointsOf(call, verb, conditions.flatMap(ownPaths)) : [];
  });
  return [...built, ...paired];
}

/** Other libraries have methods with these names. */
function isInRouter(call: Call): boolean {
  return functionOf(call) !== undefined || /RouterFunction$/.test(call.place.details?.returns.name ?? '');
}
