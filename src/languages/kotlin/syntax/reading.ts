import type { Details, TypeDetails } from '../../../facts/details';
import type { MethodOutline } from '../../../facts/outline';
import { Flag, type ClassDeclaration } from '../../jvm/declarations';
import type { OutlineCollector, OutlinedPlace } from '../../jvm/outline-collector';
import type { SyntaxNode } from '../../parsing/tree';
import type { ClassCode } from '../code';
import { Trait } from '../declarations';
import type { Source } from '../text/source';

/** What the whole of one file is read with. */
export interface OpenFile {
  source: Source;
  collector: OutlineCollector;
  details: Details;
}

/** What the code that is being read belongs to. */
export interface Reading extends OpenFile {
  place: OutlinedPlace;
}

/** A class, or a file's facade, while its members are read. */
export interface OpenClass {
  file: OpenFile;
  /** The place whose code declares this class or one around it. */
  enclosing: OutlinedPlace | undefined;
  outer: OpenClass | undefined;
  /** That of its places. A local function has the name of the class around it. */
  typeName: string;
  declaration: ClassDeclaration;
  code: ClassCode;
  details: TypeDetails;
  /** The names of its properties and enum entries. */
  fields: string[];
}

type PlaceHeader = Pick<MethodOutline, 'simpleName' | 'kind' | 'signature' | 'nameLine'> & Partial<MethodOutline>;

/** Adds a place to the outline. */
export function openPlace(node: SyntaxNode, header: PlaceHeader, flags: number, owner: OpenClass): Reading {
  const { source, collector, details } = owner.file;
  const outline: MethodOutline = {
    key: '',
    typeName: owner.typeName,
    parameterTypes: [],
    ...source.extentOf(node),
    visibility:
      flags & Flag.Private
        ? 'private'
        : flags & Flag.Protected
          ? 'protected'
          : flags & Trait.Internal
            ? 'package'
            : 'public',
    isStatic: (flags & Flag.Static) !== 0 || (owner.declaration.flags & Trait.Object) !== 0,
    hasBody: true,
    isTrivial: false,
    branches: 0,
    throws: [],
    literals: [],
    ...header,
  };
  const place = { outline, enclosing: owner.enclosing };
  collector.keepPlace(place);
  return { source, collector, details, place };
}

export function openClass(
  header: Pick<ClassDeclaration, 'simpleName' | 'key' | 'flags'>,
  { file, enclosing, outer }: Pick<OpenClass, 'file' | 'enclosing' | 'outer'>,
): OpenClass {
  return {
    file,
    enclosing,
    outer,
    typeName: header.key,
    declaration: { ...header, typeParameters: [], supertypes: [], fields: [], methods: [], classes: [] },
    code: { parts: [], blocks: [], classes: [] },
    details: { name: header.key, annotations: [], supertypes: [], fields: [], methods: [] },
    fields: [],
  };
}
