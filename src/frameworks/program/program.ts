import type { Annotation, NotedCall, ParameterDetails } from '../../facts/details';
import type { ResolvedFile } from '../../facts/resolved-file';
import type { EntryKind, ResourceEntry } from '../../facts/resources';
import { expand, type Marking } from './annotations';
import { once, Table } from './collections';
import { Declarations } from './declarations';
import type { Field, Place, Site, Type } from './members';

export interface Entry extends Omit<ResourceEntry, 'place'>, Site {}

export interface Call extends Omit<NotedCall, 'place' | 'chainedOn' | 'enclosing'>, Site {
  chainedOn?: Call;
  enclosing?: Call;
}

export interface Parameter extends ParameterDetails {
  place: Place;
}

export interface Marked<Member> {
  member: Member;
  marking: Marking;
}

type Annotated = Type | Place | { annotations: readonly Annotation[] };

/** All that mechanisms read: declarations with their annotations, noted calls and names, and resources' entries. */
export class Program extends Declarations {
  readonly markings = once((member: Annotated): readonly Marking[] => {
    const annotations = 'annotations' in member ? member.annotations : member.details?.annotations;
    return (annotations ?? []).flatMap((annotation) => expand(annotation, ({ type }) => this.type(type.reference)));
  });

  /** The types that have annotations, or supertypes with type arguments. */
  get detailedTypes(): readonly Type[] {
    return detailedTypes(this);
  }

  get notedNames(): (Site & { name: string })[] {
    return this.files.flatMap(({ file, details }) => this.placed(file, details.notedNames));
  }

  marking(member: Annotated, ...names: string[]): Marking | undefined {
    return this.markings(member).find(({ name }) => names.includes(name));
  }

  typesMarked(...names: string[]): Marked<Type>[] {
    return names.flatMap((name) => marked(this).types.get(name));
  }

  placesMarked(...names: string[]): Marked<Place>[] {
    return names.flatMap((name) => marked(this).places.get(name));
  }

  fieldsMarked(...names: string[]): Marked<Field>[] {
    return names.flatMap((name) => marked(this).fields.get(name));
  }

  parametersMarked(...names: string[]): Marked<Parameter>[] {
    return names.flatMap((name) => marked(this).parameters.get(name));
  }

  /** Only the names in `NOTED_CALLS` have any. */
  calls(...names: string[]): Call[] {
    return names.flatMap((name) => callsByName(this).get(name));
  }

  /** The entries that lie in a place. */
  entries(...kinds: EntryKind[]): Entry[] {
    return kinds.flatMap((kind) => entriesByKind(this).get(kind));
  }

  /** Replaces the key of each item's place by the place. */
  placed<Item extends { place?: string }>(
    file: string,
    items: readonly Item[],
  ): (Omit<Item, 'place'> & { place: Place })[] {
    return items.flatMap((item) => {
      const place = this.place({ file, key: item.place ?? '' });
      return place ? { ...item, place } : [];
    });
  }
}

const detailedTypes = once((program: Program) =>
  program.files.flatMap(({ file, details }) =>
    details.types.flatMap(({ name }) => program.type({ file, key: name }) ?? []),
  ),
);

const marked = once((program: Program) => {
  const tableOf = <Member extends Annotated>(members: Member[]): Table<Marked<Member>> =>
    Table.of(
      members.flatMap((member) => program.markings(member).map((marking) => ({ member, marking }))),
      ({ marking }) => [marking.name],
    );
  // What marks an annotation type counts where that annotation is used.
  const types = program.detailedTypes.filter(({ outline }) => outline.kind !== 'annotation');
  const places = types.flatMap(({ places }) => places);
  const parameters = places.flatMap((place) =>
    (place.details?.parameters ?? [])
      .filter(({ annotations }) => annotations.length > 0)
      .map((parameter) => ({ ...parameter, place })),
  );
  return {
    types: tableOf(types),
    places: tableOf(places),
    fields: tableOf(types.flatMap(({ fields }) => fields)),
    parameters: tableOf(parameters),
  };
});

const callsByName = once((program: Program) =>
  Table.of(
    program.files.flatMap((file) => callsIn(program, file)),
    ({ name }) => [name],
  ),
);

function callsIn(program: Program, { file, details: { notedCalls } }: ResolvedFile): Call[] {
  const calls = notedCalls.map(
    ({ chainedOn, enclosing, ...call }): Call | undefined => program.placed(file, [call])[0],
  );
  return notedCalls.flatMap(({ chainedOn = -1, enclosing = -1 }, index) =>
    calls[index] ? Object.assign(calls[index], { chainedOn: calls[chainedOn], enclosing: calls[enclosing] }) : [],
  );
}

/** Files of translations have no places, and are too many to unpack for nothing. */
const entriesByKind = once((program: Program) =>
  Table.of(
    program.files.flatMap((file) => (file.outline.methods.length > 0 ? program.placed(file.file, file.entries) : [])),
    ({ kind }) => [kind],
  ),
);
