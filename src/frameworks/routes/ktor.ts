import { closure } from '../program/collections';
import type { Call, Program } from '../program/program';
import { wordsOf } from '../program/values';
import { combine, pathsOf, VERBS, type Endpoint } from './endpoint';
import { functionOf, Nesting } from './nesting';

const VERB_OF_CALL = new Map([
  ...VERBS.map((verb) => [verb.toLowerCase(), verb] as const),
  ['webSocket', 'GET'],
  ['sse', 'GET'],
  ['handle', 'ANY'],
]);
const ROUTING_TYPE = /\b(Route|Routing)\b/;

/** Ktor's routing tree. A handler is a lambda, so its place is the function around it. */
export function ktorRoutes(program: Program): Endpoint[] {
  const ownPaths = ({ place, arguments: [first] }: Call): string[] =>
    first?.lambda ? [''] : pathsOf(program, place.file, first?.value);
  const nesting = new Nesting(program, program.calls('route').filter(functionOf), ownPaths);
  return program
    .calls(...VERB_OF_CALL.keys())
    .filter((call) => functionOf(call)?.lambda && isInRouting(call))
    .flatMap((call) =>
      combine(nesting.prefixesOf(call), ownPaths(call))
        .flatMap(translate)
        .map((pattern) => ({ place: call.place, line: call.line, verb: verbOf(call), pattern, dispatcher: 'server' })),
    );
}

/** Maps, caches and Ktor's own client have a `get` with a lambda too, also within a handler. */
function isInRouting(call: Call): boolean {
  const around = callsAround(call);
  if (around.some(({ name }) => VERB_OF_CALL.has(name))) return false;
  if (around.some(({ name }) => name === 'routing')) return true;
  // An extension has its receiver as its first parameter.
  const receivers = [call.place.outline.parameterTypes[0] ?? '', ...(call.receiver ? [call.receiver.name] : [])];
  return receivers.every((name) => ROUTING_TYPE.test(name));
}

/** `handle` takes its verb from `route(path, HttpMethod.Get)` or `method(HttpMethod.Get)` around it. */
function verbOf(call: Call): string {
  const named = callsAround(call)
    .flatMap((outer) => outer.arguments.flatMap(({ value }) => wordsOf(value)))
    .map((word) => word.toUpperCase());
  return (call.name === 'handle' && named.find((word) => VERBS.includes(word))) || VERB_OF_CALL.get(call.name)!;
}

function callsAround(call: Call): Call[] {
  return closure(call, ({ enclosing }) => (enclosing ? [enclosing] : [])).slice(1);
}

/** `{name...}` takes the rest of the path, and a last `{name?}` may be missing. */
function translate(path: string): string[] {
  const pattern = path.replace(/\{(\w*)\.\.\.\}/g, '{*$1}');
  const required = pattern.replace(/\?\}/g, '}');
  return pattern.endsWith('?}') ? [required, required.replace(/\/\{\w+\}$/, '') || '/'] : [required];
}
