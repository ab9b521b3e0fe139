import type { Message } from './names';
import { closure, distinct, once, Table } from './program/collections';
import type { Site } from './program/members';
import { holdersOf, mentionsOf } from './program/mentions';
import type { Program } from './program/program';

export const messagesOf = once((program: Program): Message[] =>
  program.files.flatMap(({ file, entries }) =>
    entries.filter(({ kind }) => kind === 'message').map(({ key, text, line }) => ({ file, line, key, text })),
  ),
);

/** Templates, layouts, `R.string.name`, and Bean Validation's `{key}`. */
const namedUsers = once((program: Program) => {
  const users = new Table<Site>();
  for (const { key, place, line } of program.entries('uses-message')) users.add(key, { place, line });
  for (const { name, place, line } of program.notedNames) users.add(name, { place, line });
  for (const { marking, texts, sites, field } of mentionsOf(program)) {
    const keys = texts.flatMap((text) => [
      text,
      ...Array.from(text.matchAll(/(?<![$#])\{([\w.-]+\.\w+)\}/g), ([, key]) => key!),
    ]);
    const { message } = marking.arguments;
    if (typeof message === 'string') keys.push(message.replace(/^\{|\}$/g, ''));
    // Spring also looks a violation's text up by `Constraint.object.field` and `Constraint.field`.
    if (field) keys.push(`${marking.name.replace('own ', '')} ${field.name}`);
    for (const key of message === undefined ? keys.filter((key) => /[. ]/.test(key)) : keys) {
      for (const site of sites) users.add(key, site);
    }
  }
  return users;
});

/** The arrays and strings of Android that stand for another string. */
const standIns = once((program: Program) =>
  Table.of(
    program.files.flatMap(({ entries }) => entries.filter(({ kind, place }) => kind === 'uses-message' && !place)),
    ({ key }) => [key],
  ),
);

export function usersOfMessage(program: Program, key: string): Site[] {
  const keys = closure(key, (key) =>
    standIns(program)
      .get(key)
      .map(({ text }) => text),
  );
  const users = keys.flatMap((key) => [...namedUsers(program).get(key), ...holdersOf(program, key)]);
  return distinct(users.length > 0 ? users : buildersOf(program, key));
}

/** A key that nothing spells out is put together: from a constraint and a field, an enum constant, or a prefix. */
function buildersOf(program: Program, key: string): readonly Site[] {
  const segments = key.split('.');
  const ways = [
    () => namedUsers(program).get(`${segments[0]} ${segments.at(-1)}`),
    () => segments.flatMap((_, index) => usersOfEnumConstant(program, segments.slice(index).join('_'))),
    () => holdersOf(program, key.slice(0, key.lastIndexOf('.') + 1)),
  ];
  return ways.reduce<readonly Site[]>((found, way) => (found.length > 0 ? found : way()), []);
}

const enumConstants = once((program: Program) =>
  Table.of(
    program.files.flatMap(({ file, outline }) =>
      outline.types.flatMap(({ kind, name: key, fields }) =>
        kind === 'enum' ? fields.map((name) => ({ file, key, name })) : [],
      ),
    ),
    ({ name }) => [name],
  ),
);

/** A single small word, as in `menu.new`, is too likely a chance namesake of `NEW`. */
function usersOfEnumConstant(program: Program, written: string): Site[] {
  const name = written.replaceAll('-', '_').toUpperCase();
  const constants = name === written || name.includes('_') ? enumConstants(program).get(name) : [];
  return constants.flatMap((constant) => program.readersOf({ owner: program.type(constant)!, name }));
}
