import type { MemberReference } from './edges';

/*
 * What frameworks read of declarations. A language gives it as it is written, and the resolver gives it back in the
 * same shape, with names qualified and constants folded across files and languages.
 */

export interface NamedType {
  /**
   * As written. Once resolved it is qualified, unless it is a primitive, a type variable, or a library's class that is
   * imported on demand. An array is `[]` with one argument, and a wildcard is its bound or else `?`.
   */
  name: string;
  arguments?: NamedType[];
  /** Set by the resolver for a type of the workspace. */
  reference?: MemberReference;
}

export interface Annotation {
  type: NamedType;
  /** By element. A lone unnamed argument is `value`, and several unnamed ones are an array under `value`. */
  arguments: Record<string, Value>;
  line: number;
}

export type Value =
  | string
  | number
  | boolean
  | Value[]
  | { kind: 'class'; type: NamedType }
  | { kind: 'annotation'; annotation: Annotation }
  /** As written. What remains after folding is an enum constant, a variable or a library's constant: `RequestMethod.GET`. */
  | { kind: 'name'; name: string }
  /** `a + b` or a string template. It remains after folding if some part does. */
  | { kind: 'sum'; parts: Value[] }
  | { kind: 'unknown' };

export const UNKNOWN_VALUE: Value = { kind: 'unknown' };

export interface ParameterDetails {
  name: string;
  type: NamedType;
  annotations: Annotation[];
}

/** A field, a property, a record's component or an enum constant. */
export interface FieldDetails extends ParameterDetails {
  line: number;
  isStatic: boolean;
  isFinal: boolean;
  /** Absent without an initializer. An enum constant's is the array of its arguments. */
  value?: Value;
}

export interface MethodDetails {
  /** Of its outline. */
  key: string;
  annotations: Annotation[];
  parameters: ParameterDetails[];
  returns: NamedType;
  /** The default of an annotation's element. */
  defaultValue?: Value;
  /** For an annotated method, the values that it returns, as far as they are not unknown: a handler's view names. */
  returnedValues?: { value: Value; line: number }[];
}

/**
 * A type that has a telling annotation, on itself or on a member, is given with all its fields and methods. One that
 * only has a supertype with type arguments may be given without them, and any other may be left out.
 */
export interface TypeDetails {
  /** Of its outline. Top-level functions and properties belong to their file's facade class. */
  name: string;
  annotations: Annotation[];
  supertypes: NamedType[];
  fields: FieldDetails[];
  methods: MethodDetails[];
}

/** A use of a name that starts with one of `NOTED_PREFIXES`. */
export interface NotedName {
  /** From the prefix on: `R.string.deck_empty`. */
  name: string;
  /** The key of the place that holds it. */
  place: string;
  line: number;
}

export interface Details {
  types: TypeDetails[];
  notedNames: NotedName[];
}

/** A call of one of `NOTED_CALLS`. The numbers are indexes into the file's noted calls. */
export interface NotedCall {
  /** A constructor goes by its class's simple name. */
  name: string;
  /** The key of the place that holds it. */
  place: string;
  line: number;
  /** For a constructor, its class. */
  receiver?: NamedType;
  /** For a call on a string or a constant, in a language that has such: `"/api".nest { }`. */
  receiverValue?: Value;
  /** The noted call whose result is the receiver: `route()` for `route().GET(…)`. */
  chainedOn?: number;
  /** The innermost noted call among whose arguments or lambdas this one stands. */
  enclosing?: number;
  arguments: NotedArgument[];
}

export interface NotedArgument {
  /** For an argument that is passed by name. */
  name?: string;
  type?: NamedType;
  value: Value;
  /** The target of a method reference. */
  method?: MemberReference;
  /** The lines of a lambda. */
  lambda?: { startLine: number; endLine: number };
}

export interface ResolvedDetails extends Details {
  /** An enclosing call stands before those in it, and a receiver before the calls on it. */
  notedCalls: NotedCall[];
}
