import type { FieldDetails, MethodDetails, NamedType, ParameterDetails, TypeDetails } from '../../facts/details';
import type { MemberReference } from '../../facts/edges';
import type { MethodOutline, TypeOutline } from '../../facts/outline';
import type { ResolvedFile } from '../../facts/resolved-file';
import type { Site as SiteIn } from '../names';

export type Site = SiteIn<Place>;

/** A function, an initializer or a part of a resource. A program has one object for each. */
export interface Place extends MemberReference {
  outline: MethodOutline;
  /** Absent in a resource. */
  type?: Type;
  details?: MethodDetails;
}

export interface Field extends FieldDetails {
  owner: Type;
}

export class Type implements MemberReference {
  readonly places: Place[] = [];
  readonly fields: readonly Field[];
  readonly qualifiedName: string;

  constructor(
    readonly source: ResolvedFile,
    readonly outline: TypeOutline,
    readonly details: TypeDetails | undefined,
  ) {
    this.qualifiedName = [source.outline.packageName, outline.name].filter(Boolean).join('.');
    const fields = details?.fields.length ? details.fields : outline.fields.map((name) => bareField(name, outline));
    this.fields = fields.map((field) => ({ ...field, owner: this }));
  }

  get file(): string {
    return this.source.file;
  }

  get key(): string {
    return this.outline.name;
  }

  get simpleName(): string {
    return simpleNameOf(this.outline);
  }

  get named(): NamedType {
    return { name: this.qualifiedName, reference: this };
  }

  get isInterface(): boolean {
    return this.outline.kind === 'interface';
  }

  get constructors(): Place[] {
    return this.places.filter(({ outline }) => outline.kind === 'constructor');
  }

  get methods(): Place[] {
    return this.places.filter(({ outline }) => outline.kind === 'method');
  }

  /** What stands for the type among suspects: its constructor, or else its first member that is not static. */
  get sites(): Site[] {
    const { constructors, places } = this;
    const first = places.find(({ outline }) => !outline.isStatic) ?? places[0];
    return (constructors.length > 0 ? constructors : first ? [first] : []).map(siteOf);
  }
}

/** Of a class without annotations, only the names of its fields are known. */
function bareField(name: string, { startLine: line }: TypeOutline): FieldDetails {
  return { name, type: { name: '' }, annotations: [], line, isStatic: !/[a-z]/.test(name), isFinal: false };
}

/** The members of one file, by key. */
export class Members {
  readonly types = new Map<string, Type>();
  readonly places = new Map<string, Place>();

  constructor(source: ResolvedFile) {
    const { file, outline, details } = source;
    const typeDetails = new Map(details.types.map((type) => [type.name, type]));
    const methodDetails = new Map(
      details.types.flatMap(({ methods }) => methods.map((method) => [method.key, method])),
    );
    for (const type of outline.types) this.types.set(type.name, new Type(source, type, typeDetails.get(type.name)));
    for (const method of outline.methods) {
      const { key } = method;
      const place = {
        file,
        key,
        outline: method,
        type: this.types.get(method.typeName),
        details: methodDetails.get(key),
      };
      this.places.set(key, place);
      place.type?.places.push(place);
    }
  }
}

export function siteOf(place: Place): Site {
  return { place, line: place.outline.nameLine };
}

/** The field's own place, or the constructor that declares it. Most fields have neither. */
export function ownSitesOf({ owner, name, line }: Field): Site[] {
  const own = owner.places.find(({ outline }) => outline.kind !== 'method' && outline.simpleName === name);
  if (own) return [siteOf(own)];
  const declaring = owner.constructors.find(({ outline }) => outline.startLine <= line && line <= outline.endLine);
  return declaring?.outline.signature.split(/\W+/).includes(name) ? [{ place: declaring, line }] : [];
}

/** What stands for a field among suspects: its own place, or else its accessors. */
export function sitesOfField(field: Field): Site[] {
  const own = ownSitesOf(field);
  const accessors = field.owner.methods.filter(({ outline }) => propertyOf(outline.simpleName) === field.name);
  return own.length > 0 ? own : accessors.map(siteOf);
}

/** The field that keeps the parameter of a constructor or setter: its namesake, or the only one of its type. */
export function fieldSetBy({ type }: Place, parameter: ParameterDetails): Field | undefined {
  const fitting = type?.fields.filter((field) => !field.isStatic && field.type.name === parameter.type.name) ?? [];
  return fitting.find(({ name }) => name === parameter.name) ?? (fitting.length === 1 ? fitting[0] : undefined);
}

/** `maxSize` for `getMaxSize`. */
export function propertyOf(accessor: string): string | undefined {
  const name = /^(?:get|set|is)(\p{Lu}.*)/u.exec(accessor)?.[1];
  return name && decapitalize(name);
}

export function capitalize(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** By the rule of JavaBeans, which leaves `URLCache` as it is. */
export function decapitalize(name: string): string {
  return /^\p{Lu}{2}/u.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);
}

export function simpleNameOf({ name }: Pick<NamedType, 'name'>): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** A type and all its type arguments, at any depth. */
export function typesWithin(type: NamedType): NamedType[] {
  return [type, ...(type.arguments ?? []).flatMap(typesWithin)];
}
