import type { Setting } from '../names';
import { closure, distinct, once, Table } from '../program/collections';
import {
  capitalize,
  simpleNameOf,
  siteOf,
  sitesOfField,
  typesWithin,
  type Field,
  type Place,
  type Site,
  type Type,
} from '../program/members';
import { holdersOf, mentionsOf } from '../program/mentions';
import type { Program } from '../program/program';
import { textOf, textsOf } from '../program/values';
import { canonicalKey, definitionsOf, placeholdersIn } from './values';

const LOOK_UPS = ['getProperty', 'getRequiredProperty', 'containsProperty', 'getenv', 'property', 'propertyOrNull'];
const MAX_NESTING = 5;

interface Binding {
  key: string;
  sites: Site[];
  field?: Field;
  /** It also takes any key below its own, as a map does. */
  isOpen?: boolean;
}

const bindingsOf = once((program: Program): Binding[] => [
  ...mentionsOf(program).flatMap(({ marking: { name, arguments: given }, texts, sites, field }) => {
    const prefix = textOf(given.prefix)?.replace(/\.?$/, '.') ?? '';
    const isNaming = /^(ConditionalOn(Boolean)?Property|ConfigProperty)$/.test(name);
    const named = isNaming ? textsOf([given.name ?? [], given.value ?? []]).map((key) => prefix + key) : [];
    // MyBatis has a `${name}` of its own.
    const held = /^(Select|Insert|Update|Delete)$/.test(name) ? [] : texts.flatMap(placeholdersIn);
    return [...named, ...held].map((key) => ({ key, sites, field }));
  }),
  ...program.typesMarked('ConfigurationProperties').flatMap(({ member, marking }) => {
    const key = textOf(marking.arguments.value) ?? '';
    return [{ key, sites: member.sites }, ...membersBelow(program, key, [member])];
  }),
  ...program.placesMarked('ConfigurationProperties').flatMap(({ member, marking }) => {
    const [key, type] = [textOf(marking.arguments.value) ?? '', program.type(member.details!.returns.reference)];
    return [{ key, sites: [siteOf(member)], isOpen: true }, ...(type ? membersBelow(program, key, [type]) : [])];
  }),
  ...program.entries('uses-setting').map(({ key, place, line }) => ({ key, sites: [{ place, line }] })),
  ...program
    .calls(...LOOK_UPS)
    .flatMap(({ place, line, arguments: [first] }) =>
      textsOf(first?.value).map((key) => ({ key, sites: [{ place, line }] })),
    ),
]);

const bindingsByKey = once((program: Program) => Table.of(bindingsOf(program), ({ key }) => [canonicalKey(key)]));

/** `trail` has the class that is bound to `prefix`, and then those around it. */
function membersBelow(program: Program, prefix: string, trail: readonly Type[]): Binding[] {
  return program
    .ancestry(trail[0]!)
    .flatMap(({ fields }) => fields.filter(({ isStatic }) => !isStatic))
    .flatMap((field) => {
      const key = `${prefix}${prefix && '.'}${field.name.replace(/(?<=[a-z\d])(?=[A-Z])/g, '-').toLowerCase()}`;
      const nested = typesOf(program, field).filter(
        (type) => type.outline.kind !== 'enum' && !trail.includes(type) && trail.length < MAX_NESTING,
      );
      const isMap = /(Map|Properties)$/.test(simpleNameOf(field.type)) && !field.type.reference;
      const below = isMap ? [] : nested.flatMap((type) => membersBelow(program, key, [type, ...trail]));
      return [{ key, sites: sitesOfField(field), field, isOpen: isMap }, ...below];
    });
}

/** Where a field's type is not known, a class of its file that is named like it, or that its setter takes, stands in. */
function typesOf(program: Program, { type, name, owner }: Field): Type[] {
  if (type.name) return typesWithin(type).flatMap(({ reference }) => program.type(reference) ?? []);
  const title = capitalize(name);
  const taken = program.methodsNamed(owner, `set${title}`)[0]?.outline.parameterTypes[0];
  return program.typesNamed(taken ?? title).filter(({ file }) => file === owner.file);
}

export function settingNamed(program: Program, name: string): Setting<Place> | undefined {
  const canonical = canonicalKey(name);
  const exact = definitionsOf(program).get(canonical);
  const bindings = closure(canonical, (key) =>
    keysSetFrom(program)
      .get(key)
      .map((entry) => canonicalKey(entry.key)),
  ).flatMap((key) => bindingsFor(program, key));
  const definitions = exact.length > 0 || !name.includes('.') ? exact : definitionsBelow(program).get(canonical);
  const key = exact[0]?.key ?? bindingsByKey(program).get(canonical)[0]?.key ?? name;
  if (!canonical || definitions.length + bindings.length === 0) return undefined;
  // A project's own way of reading a setting shows as its key in a string.
  const holders = /[._]/.test(key) ? holdersOf(program, key) : [];
  const bound = distinct([...bindings.flatMap(({ sites }) => sites), ...holders]);
  const readers = distinct(bindings.flatMap(({ field }) => (field ? program.readersOf(field) : [])));
  return {
    key,
    definitions: distinct(definitions),
    bindings: bound,
    readers: readers.filter(({ place }) => !bound.some((site) => site.place === place)),
  };
}

function bindingsFor(program: Program, canonical: string): readonly Binding[] {
  const exact = bindingsByKey(program).get(canonical);
  if (exact.length > 0) return exact;
  return bindingsOf(program).filter(({ key, isOpen }) => isOpen && key && canonical.startsWith(canonicalKey(key)));
}

/** `spring.datasource.url: ${DB_URL}` hands the variable on to whatever binds that key. */
const keysSetFrom = once((program: Program) =>
  Table.of(program.entries('setting', 'profile-setting'), ({ text }) => placeholdersIn(text).map(canonicalKey)),
);

/** Errors in binding name a prefix: `Failed to bind properties under 'app.mail'`. */
const definitionsBelow = once((program: Program) =>
  Table.of(program.entries('setting', 'profile-setting'), ({ key }) =>
    Array.from(key.matchAll(/\./g), ({ index }) => canonicalKey(key.slice(0, index))),
  ),
);

export function brokenSettings(program: Program): Site[] {
  const byFile = Table.of(program.entries('setting', 'profile-setting'), ({ place }) => [place.file]);
  return program.files.flatMap(({ file, outline }) => {
    const entries = byFile.get(file);
    const line = entries.length > 0 ? outline.syntaxErrorLines[0] : undefined;
    if (!line) return [];
    return { place: (entries.findLast(({ place }) => place.outline.startLine <= line) ?? entries[0]!).place, line };
  });
}
