import type { ClassDeclaration, FieldDeclaration, MethodDeclaration } from './declarations';
import table from './jdk.generated.json';

type Entry = [
  simpleName: string,
  flags: number,
  typeParameters: ClassDeclaration['typeParameters'],
  supertypes: ClassDeclaration['supertypes'],
  fields: FieldDeclaration[],
  methods: MethodDeclaration[],
  classes: Entry[],
];

/** A top-level class from the table that scripts/jdk-signatures.java writes. */
export function jdkClass(qualifiedName: string): ClassDeclaration | undefined {
  return declarationIn(table, qualifiedName);
}

/** A table holds each class as the JSON of an `Entry`, with single quotes, which is decoded only when it is needed. */
export function declarationIn(entries: Record<string, string>, key: string): ClassDeclaration | undefined {
  if (!Object.hasOwn(entries, key)) return undefined;
  const entry = entries[key] ?? '';
  return declarationOf(JSON.parse(entry.replaceAll("'", '"')) as Entry);
}

function declarationOf(entry: Entry): ClassDeclaration {
  const [simpleName, flags, typeParameters, supertypes, fields, methods, classes] = entry;
  return {
    simpleName,
    key: '',
    flags,
    typeParameters,
    supertypes,
    fields,
    methods,
    classes: classes.map(declarationOf),
  };
}
