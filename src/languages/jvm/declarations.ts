import type { Value } from '../../facts/details';

/**
 * A type as it is written: a name such as `int` or `Map.Entry`, or a head and its arguments. The head is a class
 * name (with no arguments for `<>`), `[]`, `?`, `extends`, `super`, `&` or `|`.
 */
export type TypeSyntax = string | [string, ...TypeSyntax[]];

export type TypeParameterSyntax = [name: string, ...bounds: TypeSyntax[]];

export enum Flag {
  Public = 1,
  Protected = 2,
  Private = 4,
  Static = 8,
  Abstract = 16,
  Final = 32,
  Varargs = 64,
  Interface = 128,
  /** A generated builder method, which returns its receiver. */
  Fluent = 256,
  /** A library's class, of which only the name is known. */
  Opaque = 512,
  /** The class that holds a file's top-level functions and properties. */
  Facade = 1024,
  /** Another name for its one supertype. */
  Alias = 2048,
}

export const CONSTRUCTOR = '<init>';

/** Stands for the type of a member that has none written. Its file works it out. */
export const INFERRED = '=';

export type MethodDeclaration = [
  name: string,
  flags: number,
  parameters: TypeSyntax[],
  returns: TypeSyntax,
  /** The key in the outline. It is empty for a method that has no source. */
  key?: string,
  typeParameters?: TypeParameterSyntax[],
  /** The field that an implicit accessor reads or, if it has a parameter, writes. */
  field?: string,
  /** What only its own language reads. */
  particulars?: unknown,
];

export type FieldDeclaration = [
  name: string,
  flags: number,
  type: TypeSyntax,
  /** The initializer of a compile-time constant, as written. */
  constant?: Value | null,
  /** The type in the outline that has it, if that is another. It is empty for a field that has no source. */
  ownerKey?: string,
];

export interface ClassDeclaration {
  simpleName: string;
  /** The name in the outline. It is empty for a class that has no source. */
  key: string;
  flags: number;
  typeParameters: TypeParameterSyntax[];
  /** The superclass, if it names one, and then the interfaces. */
  supertypes: TypeSyntax[];
  /** A record's components come first, in order. */
  fields: FieldDeclaration[];
  methods: MethodDeclaration[];
  classes: ClassDeclaration[];
}

export interface CompilationUnit {
  /** Qualified names, which end in `.*` for an import on demand. */
  imports: string[];
  staticImports: string[];
  /** The qualified name behind each name that is imported as another. */
  aliases?: Record<string, string>;
  classes: ClassDeclaration[];
}

export function lastSegment(qualifiedName: string): string {
  return qualifiedName.slice(qualifiedName.lastIndexOf('.') + 1);
}

export function headOf(type: TypeSyntax): string {
  return typeof type === 'string' ? type : type[0];
}
