import { siteOf, type Place } from '../program/members';
import type { Program } from '../program/program';
import { classesOf, textOf, textsOf } from '../program/values';
import { mapperMethodsOf, statementsNamed } from '../sql/statements';
import { linksTo, type Link } from './link';

const PROVIDERS = ['SelectProvider', 'InsertProvider', 'UpdateProvider', 'DeleteProvider'];
const SESSION_CALLS = ['selectOne', 'selectList', 'selectMap', 'selectCursor', 'insert', 'update', 'delete'];

/** From MyBatis's mapper methods and sessions to their statements, and on to fragments and result maps. */
export function mappers(program: Program): Link[] {
  const named = (id: string, from: Place): Place[] => statementsNamed(program, id, from.file).map(({ place }) => place);
  return [
    ...program.entries('statement').flatMap((statement) =>
      mapperMethodsOf(program, statement).map((method): Link => ({
        kind: 'runs',
        from: siteOf(method),
        to: statement.place,
      })),
    ),
    ...program
      .entries('uses-statement')
      .flatMap((from) => linksTo(named(from.key, from.place), { kind: 'includes', from })),
    ...program.placesMarked('ResultMap').flatMap(({ member, marking }) => {
      const ids = textsOf(marking.arguments.value).map((id) =>
        id.includes('.') ? id : `${member.type!.qualifiedName}.${id}`,
      );
      return linksTo(
        ids.flatMap((id) => named(id, member)),
        { kind: 'includes', from: siteOf(member) },
      );
    }),
    ...program.calls(...SESSION_CALLS).flatMap((from) => {
      const id = textOf(from.arguments[0]?.value);
      return id?.includes('.') ? linksTo(named(id, from.place), { kind: 'runs', from }) : [];
    }),
    ...program.placesMarked(...PROVIDERS).flatMap(
      ({
        member,
        marking: {
          arguments: { type, value, method },
        },
      }) => {
        const names = method ? textsOf(method) : [member.outline.simpleName, 'provideSql'];
        const providers = classesOf(type ?? value).flatMap(({ reference }) =>
          program.methodsNamed(program.type(reference), ...names),
        );
        return linksTo(providers, { kind: 'runs', from: siteOf(member) });
      },
    ),
  ];
}
