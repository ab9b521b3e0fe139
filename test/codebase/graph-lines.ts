import type { Codebase, AnyRelation } from '../../src/codebase/codebase';

/** Every edge as a line of text, so that a failure shows which ones differ. */
export async function edgeLines(codebase: Codebase) {
  const lines: string[] = [];
  for await (const { from, to, kind, line, certainty } of codebase.edges()) {
    lines.push(`${from.id}:${line} ${kind} ${to.id} ${certainty}`);
  }
  return lines;
}

export async function callLines(codebase: Codebase) {
  const calls = await codebase.neighbours(codebase.methods, 'callees');
  return calls.map(({ origin, method }) => `${origin.name} -> ${method.name}`);
}

export const RELATIONS: AnyRelation[] = [
  'callees',
  'overridden',
  'targets',
  'sources',
  'callers',
  'overriders',
  'writers',
  'readers',
];

/** All that the graph answers: the methods, the edges, and each relation. */
export async function wholeGraph(codebase: Codebase) {
  const lines = codebase.methods.map(
    ({ id, ordinal, fileOrdinal, startLine, endLine }) => `${id} ${fileOrdinal}/${ordinal} ${startLine}-${endLine}`,
  );
  for (const relation of RELATIONS) {
    for (const { origin, method, line, field } of await codebase.neighbours(codebase.methods, relation)) {
      lines.push(`${origin.id} ${relation} ${method.id}:${line} ${field ?? ''}`);
    }
  }
  return [...lines, ...(await edgeLines(codebase))];
}

/** Classes that each call the next. A hundred of them are enough to be parsed on workers. */
export function chainOfClasses(count: number) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `src/chain/Link${index}.java`,
      `package chain;
       class Link${index} {
         Link${(index + 1) % count} next;
         int pulls;
         void pull() { pulls++; next.pull(); }
         int count() { return pulls; }
       }`,
    ]),
  );
}
