import type { Marking } from '../program/annotations';
import { closure } from '../program/collections';
import { ownSitesOf, simpleNameOf, siteOf, typesWithin, type Site, type Type } from '../program/members';
import type { Program } from '../program/program';
import { classesOf } from '../program/values';
import { linksTo, type Link } from './link';

/** From what bears a constraint, and from each method that has such a value validated, to the validator. */
export function constraints(program: Program): Link[] {
  const validatorsOf = (marking: Marking, from: Site): Link[] => {
    const validators = classesOf(marking.arguments.validatedBy).map(({ reference }) => program.type(reference));
    const detail = `@${simpleNameOf(marking.written.type)}`;
    return linksTo(
      validators.flatMap((type) => program.methodsNamed(type, 'isValid').slice(0, 1)),
      { kind: 'validates', from, detail },
    );
  };
  return [
    ...program.placesMarked('Constraint').flatMap(({ member, marking }) => validatorsOf(marking, siteOf(member))),
    ...program
      .parametersMarked('Constraint')
      .flatMap(({ member, marking }) => validatorsOf(marking, siteOf(member.place))),
    ...program
      .fieldsMarked('Constraint')
      .flatMap(({ member, marking }) => ownSitesOf(member).flatMap((site) => validatorsOf(marking, site))),
    ...program.parametersMarked('Valid', 'Validated').flatMap(({ member: { place, type } }) =>
      typesWithin(type)
        .flatMap(({ reference }) => program.type(reference) ?? [])
        .flatMap((validated) => constraintsWithin(program, validated))
        .flatMap((marking) => validatorsOf(marking, siteOf(place))),
    ),
  ];
}

/** Validation takes in what a type inherits, and goes on through its fields that are marked `@Valid`. */
function constraintsWithin(program: Program, start: Type): Marking[] {
  const types = closure(start, (type) => [
    ...program.ancestry(type),
    ...type.fields
      .filter((field) => program.marking(field, 'Valid'))
      .flatMap((field) => typesWithin(field.type))
      .flatMap(({ reference }) => program.type(reference) ?? []),
  ]);
  return types
    .flatMap((type) => [type, ...type.fields, ...type.methods])
    .flatMap((member) => program.markings(member))
    .filter(({ name }) => name === 'Constraint');
}
