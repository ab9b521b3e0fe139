import type { NotedCall } from '../../facts/details';
import type { ClassDeclaration, TypeSyntax } from '../jvm/declarations';

export enum Op {
  Name,
  Call,
  Select,
  /** Any expression whose type is plain from its syntax, such as a literal. */
  Typed,
  Local,
  Test,
  Arithmetic,
  Assign,
  Return,
  Block,
  This,
  Super,
  New,
  Delegate,
  Array,
  Index,
  Cast,
  Conditional,
  Lambda,
  Reference,
  Match,
  Deconstruct,
  Switch,
  Case,
  Yield,
  ForEach,
  Class,
  /** A type before `::`. */
  Type,
}

/** Which kinds of functional interface a lambda's body suits. */
export enum LambdaShape {
  Void = 1,
  Value = 2,
  Either = 3,
}

/** Where a call or a creation holds the index of its noted call. */
export const NOTE_SLOT = 6;

export type NameCode = [op: Op.Name, name: string, line: number];
export type SelectCode = [op: Op.Select, target: Code, name: string, line: number];
export type CallCode = [
  op: Op.Call,
  target: Code | null,
  name: string,
  line: number,
  arguments: Code[],
  typeArguments?: TypeSyntax[] | null,
  note?: number,
];
export type NewCode = [
  op: Op.New,
  type: TypeSyntax,
  line: number,
  arguments: Code[],
  outer: Code | null,
  body?: LocalClass | null,
  note?: number,
];
export type DelegateCode = [op: Op.Delegate, to: 'this' | 'super', line: number, arguments: Code[]];
export type LambdaCode = [op: Op.Lambda, names: string[], types: TypeSyntax[] | null, shape: LambdaShape, body: Code];
export type ReferenceCode = [op: Op.Reference, target: Code, name: string, line: number];
export type SwitchCode = [op: Op.Switch, selector: Code, body: Code[]];

/**
 * Expressions and statements, cut down to what decides types and targets. Control flow is gone: an `if` is its
 * condition followed by its branches.
 */
export type Code =
  | NameCode
  | SelectCode
  | CallCode
  | NewCode
  | DelegateCode
  | LambdaCode
  | ReferenceCode
  | SwitchCode
  | [op: Op.Typed | Op.Type, type: TypeSyntax]
  | [op: Op.This | Op.Super, qualifier?: string]
  | [op: Op.Test | Op.Arithmetic | Op.Block | Op.Case, parts: Code[]]
  | [op: Op.Assign, target: Code, value: Code, alsoReads?: 1]
  | [op: Op.Array, type: TypeSyntax | null, elements: Code[]]
  | [op: Op.Index, array: Code, index: Code]
  | [op: Op.Cast, type: TypeSyntax, value: Code]
  | [op: Op.Conditional, condition: Code, whenTrue: Code, whenFalse: Code]
  | [op: Op.Match, value: Code, pattern: Code]
  | [op: Op.Deconstruct, type: TypeSyntax, components: Code[]]
  | [op: Op.Local, type: TypeSyntax, name: string, value?: Code]
  | [op: Op.ForEach, type: TypeSyntax, name: string, values: Code, body: Code[]]
  | [op: Op.Return | Op.Yield, value: Code]
  | [op: Op.Class, local: LocalClass];

export type LocalClass = [declaration: ClassDeclaration, code: ClassCode];

/** `index` is the method's place in its class's declaration. */
export type MethodCode = [index: number, line: number, parameterNames: string[], body: Code[]];

/** A block or a field's initializer. The key is empty if it is too plain to be a place in the outline. */
export type InitializerCode = [key: string, body: Code[]];

/** `classes` is in the order of the declaration's. */
export type ClassCode = [methods: MethodCode[], initializers: InitializerCode[], classes: ClassCode[]];

export type FileCode = [classes: ClassCode[], notedCalls: NotedCall[]];
