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
  if (!Object.hasOwn(table, qualifiedName)) return undefined;
  const entry = (table as Record<string, string>)[qualifiedName] ?? '';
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
