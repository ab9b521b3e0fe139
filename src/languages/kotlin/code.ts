import type { NotedArgument, Value } from '../../facts/details';
import type { ClassDeclaration, TypeSyntax } from '../jvm/declarations';

export enum Op {
  Name,
  Select,
  Call,
  /** An expression whose type is plain from its syntax, such as a literal, with the code inside it. */
  Typed,
  Local,
  Assign,
  Lambda,
  Return,
  /** `throw`, `break` or `continue`. */
  Jump,
  Block,
  Branches,
  This,
  Super,
  /** Calls of operators, from left to right. */
  Operation,
  And,
  Or,
  Not,
  Elvis,
  /** `==` or `!=`. */
  Equals,
  Is,
  As,
  /** A value of which a written type is expected. */
  Expect,
  Reference,
  ClassLiteral,
  For,
  Try,
  /** A constructor's call of another one. */
  Delegate,
  /** `by` after a property, whose operators are called. */
  Delegated,
  Class,
  Object,
  Function,
}

/** A variable, or the variables that a value is taken apart into. The type is empty if none is written. */
export type Pattern = [name: string, type: TypeSyntax, parts?: Pattern[]];

/** The name under which a setter finds its argument. */
export const NEW_VALUE = '<value>';

/** How an argument is passed, if not by position or by name. */
export enum Passed {
  Spread = '*',
  Trailing = '{',
}

export interface CallExtras {
  /** For each argument its name, one of `Passed`, or nothing. */
  passed?: string[];
  typeArguments?: TypeSyntax[];
  /** The arguments of a noted call, as far as their syntax tells. */
  noted?: NotedArgument[];
  receiverValue?: Value;
}

export type NameCode = [op: Op.Name, line: number, name: string];
export type SelectCode = [op: Op.Select, line: number, target: Code, name: string];
export type CallCode = [
  op: Op.Call,
  line: number,
  target: Code | null,
  name: string,
  arguments: Code[],
  extras?: CallExtras,
];
/** `parameters` is null if there is no arrow. */
export type LambdaCode = [op: Op.Lambda, line: number, parameters: Pattern[] | null, body: Code[], label: string];
export type ReferenceCode = [op: Op.Reference, line: number, target: Code | null, name: string];
/** `operator` is that of a compound assignment, `inc` or `dec`. */
export type AssignCode = [op: Op.Assign, line: number, target: Code, value: Code | null, operator?: string];
/** There is one more body than conditions if there is an `else`. */
export type BranchesCode = [op: Op.Branches, line: number, conditions: Code[], bodies: Code[]];
/** `type` is empty for `this(…)`, and `super` where a secondary constructor names no class. */
export type DelegateCode = [op: Op.Delegate, line: number, type: TypeSyntax, arguments: Code[], extras?: CallExtras];

/** Expressions and statements, cut down to what decides types and targets. */
export type Code =
  | NameCode
  | SelectCode
  | CallCode
  | LambdaCode
  | ReferenceCode
  | AssignCode
  | BranchesCode
  | DelegateCode
  | [op: Op.Typed, line: number, type: TypeSyntax, parts?: Code[]]
  | [op: Op.Local, line: number, pattern: Pattern, value: Code | null]
  | [op: Op.Return, line: number, value: Code | null, label: string]
  | [op: Op.Jump, line: number, value: Code | null]
  | [op: Op.Block | Op.And | Op.Or | Op.Elvis | Op.Equals | Op.Try, line: number, parts: Code[]]
  | [op: Op.This, line: number, label: string]
  | [op: Op.Super, line: number, label: string, type: TypeSyntax]
  | [op: Op.Operation, line: number, operands: Code[], operators: string[]]
  | [op: Op.Not | Op.ClassLiteral, line: number, value: Code]
  | [op: Op.Delegated, line: number, value: Code, isMutable: boolean]
  | [op: Op.Is | Op.Expect, line: number, value: Code, type: TypeSyntax]
  | [op: Op.As, line: number, value: Code, type: TypeSyntax, isSafe: boolean]
  | [op: Op.For, line: number, pattern: Pattern, values: Code, body: Code]
  | [op: Op.Class | Op.Function, line: number, local: LocalClass]
  | [op: Op.Object, line: number, local: LocalClass, header: Code[]];

/** A local function is the one method of a class without a name. */
export interface LocalClass {
  declaration: ClassDeclaration;
  code?: ClassCode;
}

export enum Role {
  /** It sees the parameters of its method. */
  Body,
  /** It sees those of the primary constructor. */
  Initializer,
  /** It sees the parameters of its constructor, but not yet `this`. */
  Header,
}

/** One place may have several parts. `method` is an index into its class's declaration, or -1. */
export type PartCode = [key: string, role: Role, method: number, line: number, body: Code[]];

export interface ClassCode {
  parts: PartCode[];
  /** The keys and lines of its `init` blocks. */
  blocks: [key: string, line: number][];
  /** In the order of the declaration's. */
  classes: ClassCode[];
}
