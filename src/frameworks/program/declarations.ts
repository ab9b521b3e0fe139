import type { NamedType } from '../../facts/details';
import type { MemberReference } from '../../facts/edges';
import type { ResolvedFile, UseKind, Uses } from '../../facts/resolved-file';
import { closure, once, Table } from './collections';
import { Members, simpleNameOf, type Field, type Place, type Site, type Type } from './members';

/** The types and places of all files but tests, and how they relate. Each table is built when it is first needed. */
export class Declarations {
  readonly files: readonly ResolvedFile[];
  private readonly filesByPath: ReadonlyMap<string, ResolvedFile>;
  private readonly members = new Map<string, Members>();
  private typesByName?: Table<MemberReference>;
  private subtypes?: Table<MemberReference>;
  private readonly inheritedMethods = once((type: Type) =>
    this.ancestry(type)
      .toSorted((a, b) => Number(a.isInterface) - Number(b.isInterface))
      .flatMap(({ methods }) => methods),
  );

  constructor(
    files: readonly ResolvedFile[],
    private readonly uses: Uses,
  ) {
    this.files = files.filter(({ isTest }) => !isTest);
    this.filesByPath = new Map(this.files.map((file) => [file.file, file]));
  }

  place(reference: MemberReference | undefined): Place | undefined {
    return reference && this.membersOf(reference.file)?.places.get(reference.key);
  }

  /** Nothing for a library's type. */
  type(reference: MemberReference | undefined): Type | undefined {
    return reference && this.membersOf(reference.file)?.types.get(reference.key);
  }

  /** By a qualified name, a binary name or the end of either, as resources write them. */
  typesNamed(name: string): Type[] {
    this.typesByName ??= Table.of(
      this.files.flatMap(({ file, outline }) => outline.types.map(({ name }) => ({ file, key: name }))),
      ({ key }) => [simpleNameOf({ name: key })],
    );
    const ending = `.${name.replaceAll('$', '.').replace(/^\./, '')}`;
    return this.typesByName
      .get(simpleNameOf({ name: ending }))
      .flatMap((reference) => this.type(reference) ?? [])
      .filter(({ qualifiedName }) => `.${qualifiedName}`.endsWith(ending));
  }

  /** The type and its supertypes in the workspace, nearest first. */
  readonly ancestry = once((type: Type): readonly Type[] =>
    closure(type, ({ source, key }) =>
      source.supertypes.flatMap(({ from, to }) => (from === key ? (this.type(to) ?? []) : [])),
    ),
  );

  /** The type and its subtypes. */
  descent(type: Type): Type[] {
    if (!this.subtypes) {
      this.subtypes = new Table();
      for (const { file, supertypes } of this.files) {
        for (const { from, to } of supertypes) this.subtypes.add(`${to.file}#${to.key}`, { file, key: from });
      }
    }
    const { subtypes } = this;
    return closure(type, ({ file, key }) => subtypes.get(`${file}#${key}`).flatMap((sub) => this.type(sub) ?? []));
  }

  /** What the type and its supertypes extend and implement, libraries' types included, with their type arguments. */
  writtenSupertypes(type: Type): NamedType[] {
    return this.ancestry(type).flatMap(
      ({ details, outline }) => details?.supertypes ?? outline.supertypes.map((name) => ({ name })),
    );
  }

  /** A library's types are compared by simple name, and their own supertypes are not known. */
  isA(type: NamedType, wanted: NamedType): boolean {
    const [own, other] = [this.type(type.reference), this.type(wanted.reference)];
    if (other) return own !== undefined && this.ancestry(own).includes(other);
    return (own ? this.writtenSupertypes(own) : [type]).some((view) => simpleNameOf(view) === simpleNameOf(wanted));
  }

  /** Those that a type declares or inherits, nearest first, and a class's before an interface's. */
  methodsOf(type: Type | undefined): readonly Place[] {
    return type ? this.inheritedMethods(type) : [];
  }

  methodsNamed(type: Type | undefined, ...names: string[]): Place[] {
    return this.methodsOf(type).filter(({ outline }) => names.includes(outline.simpleName));
  }

  /** What runs when a method is called on an object of this class. */
  implementation(method: Place, type: Type): Place | undefined {
    const namesakes = this.methodsNamed(type, method.outline.simpleName);
    if (namesakes.length === 1) return namesakes[0];
    const overriders = closure(method, (place) => this.usersOf(place, 'overrides').map((site) => site.place));
    return namesakes.find((namesake) => overriders.includes(namesake));
  }

  /** The places that call or override a method, or read a field (`Type.field`), with the line at which they do. */
  usersOf(member: MemberReference, kind: UseKind): Site[] {
    return this.uses.of(member, kind).flatMap(({ from, line }) => {
      const place = this.place(from);
      return place ? { place, line } : [];
    });
  }

  /** The places that read a field, and those that call a getter of it. */
  readersOf({ owner, name }: Pick<Field, 'owner' | 'name'>): Site[] {
    return this.usersOf({ file: owner.file, key: `${owner.key}.${name}` }, 'reads').flatMap((site) => {
      const { type, outline } = site.place;
      const isGetter = type === owner && outline.isTrivial && outline.parameterTypes.length === 0;
      return isGetter ? [site, ...this.usersOf(site.place, 'calls')] : site;
    });
  }

  private membersOf(path: string): Members | undefined {
    const file = this.filesByPath.get(path);
    if (file && !this.members.has(path)) this.members.set(path, new Members(file));
    return this.members.get(path);
  }
}
