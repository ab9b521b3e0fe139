import { nearest, once, Table } from '../program/collections';
import { simpleNameOf, type Place } from '../program/members';
import type { Entry, Program } from '../program/program';

const byId = once((program: Program) =>
  Table.of(program.entries('statement'), ({ key }) => [simpleNameOf({ name: key }), lastTwoOf(key)]),
);

/** By `namespace.id` or its end. MyBatis adds `-Inline` or `!selectKey` to it in errors. */
export function statementsNamed(program: Program, written: string, from?: string): readonly Entry[] {
  const name = written.replace(/-Inline$|!selectKey$/, '');
  const statements = byId(program)
    .get(lastTwoOf(name))
    .filter(({ key }) => `.${key}`.endsWith(`.${name}`));
  return from ? nearest(statements, from, ({ place }) => place.file) : statements;
}

/** The methods that a statement is bound to, by its namespace and id. */
export function mapperMethodsOf(program: Program, { key, place }: Entry): Place[] {
  if (place.outline.kind !== 'statement') return [];
  const dot = key.lastIndexOf('.');
  const mappers = program.typesNamed(key.slice(0, dot)).filter(({ isInterface }) => isInterface);
  return nearest(mappers, place.file, ({ file }) => file)
    .flatMap((mapper) => program.methodsNamed(mapper, key.slice(dot + 1)))
    .filter(({ outline }) => !outline.hasBody);
}

function lastTwoOf(id: string): string {
  return id.split('.').slice(-2).join('.');
}
