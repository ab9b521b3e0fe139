import { once, Table } from './collections';
import { fieldSetBy, siteOf, sitesOfField, type Field, type Site } from './members';
import type { Marking } from './annotations';
import type { Program } from './program';
import { annotationsWithin, textsOf } from './values';

/** Without spaces, so that prose is left out. */
const KEY = /^[\p{L}\d_][\p{L}\d_.\-[\]]{0,199}$/u;

/** An annotation, with what stands for the member that it is on. */
export interface Mention {
  marking: Marking;
  /** All strings among its arguments, at any depth. */
  texts: string[];
  sites: Site[];
  /** The field that it is on, or that keeps the parameter that it is on. */
  field?: Field;
}

export const mentionsOf = once((program: Program): Mention[] => {
  const mentions = (markings: readonly Marking[], sites: () => Site[], field?: Field): Mention[] =>
    markings.map((marking) => {
      const all = annotationsWithin({ ...marking.written, arguments: marking.arguments });
      return {
        marking,
        texts: all.flatMap(({ arguments: given }) => textsOf(Object.values(given))),
        sites: sites(),
        field,
      };
    });
  return program.detailedTypes.flatMap((type) => [
    ...mentions(program.markings(type), () => type.sites),
    ...type.fields.flatMap((field) => mentions(program.markings(field), () => sitesOfField(field), field)),
    ...type.places.flatMap((place) => {
      const parameters = place.details?.parameters ?? [];
      const setField =
        place.outline.simpleName.startsWith('set') && parameters[0] ? fieldSetBy(place, parameters[0]) : undefined;
      return [
        ...mentions(program.markings(place), () => [siteOf(place)], setField),
        ...parameters.flatMap((parameter) =>
          mentions(
            program.markings(parameter),
            () => [siteOf(place)],
            place.outline.kind === 'constructor' ? fieldSetBy(place, parameter) : setField,
          ),
        ),
      ];
    }),
  ]);
});

const keyLiterals = once((program: Program) => {
  const table = new Table<{ file: string; key: string; line: number }>();
  for (const { file, outline } of program.files.filter(({ outline }) => outline.types.length > 0)) {
    for (const { key, literals } of outline.methods) {
      for (const { text, line } of literals) if (KEY.test(text)) table.add(text, { file, key, line });
    }
  }
  return table;
});

/** The code that has a key as a string, and the code that uses a constant which does. */
export function holdersOf(program: Program, key: string): Site[] {
  return keyLiterals(program)
    .get(key)
    .flatMap(({ line, ...reference }) => {
      const site = { place: program.place(reference)!, line };
      return [site, ...usersOfConstant(program, site.place)];
    });
}

export function usersOfConstant(program: Program, { type, outline }: Site['place']): Site[] {
  return type && outline.kind === 'field' ? program.readersOf({ owner: type, name: outline.simpleName }) : [];
}
