import type { TypeSyntax } from '../../jvm/declarations';
import type { PlaceRecorder, Recorder } from '../../jvm/recorder';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { resolveType, type Scope } from '../../jvm/symbols/scope';
import type { Type } from '../../jvm/types/type';
import type { LambdaCode, ReferenceCode } from '../code';
import type { KotlinFile } from '../symbols/kotlin-file';
import { asKotlin } from '../types/kinds';

/** The values in force at some point, innermost first. It never changes, so a lambda can keep its own for later. */
export type Environment = { parent: Environment | undefined; name: string } & (
  | { kind: 'variable'; type: Type; /** For `field` in an accessor, its property. */ property?: MethodSymbol }
  | { kind: 'function'; method: MethodSymbol }
  /** A `this`, whose label is `name`. */
  | { kind: 'receiver'; type: Type }
  /** The static members and companions of a class and its superclasses. */
  | { kind: 'statics'; symbol: ClassSymbol }
  /** What a `return` with the label `name` must give. */
  | { kind: 'result'; type: Type }
);

/** What tests have shown of variables, receivers and the paths from them, latest first. */
export interface Casts {
  subject: Environment | string;
  type: Type;
  parent: Casts | undefined;
}

/** Where a piece of code stands. */
export interface Context {
  file: KotlinFile;
  /** The function, property or constructor around it. */
  member: MethodSymbol | undefined;
  /** The types in force. It moves on as declarations are passed, as the two after it do. */
  scope: Scope | undefined;
  environment: Environment | undefined;
  casts: Casts | undefined;
  /** The last statement jumps away. */
  isDead: boolean;
  /** Absent while only a type is asked for. */
  recorder: Recorder | undefined;
  place: PlaceRecorder | undefined;
  /** The lambdas that wait for what the rest of their statement tells of their parameters. */
  pending: (() => void)[];
  /** The index of the noted call around the code. */
  enclosingNote: number | undefined;
}

/** A lambda or a callable reference, which has no type until it meets its target. */
export type Functional =
  | { kind: 'lambda'; code: LambdaCode; context: Context }
  | { kind: 'reference'; code: ReferenceCode; context: Context; onResolved?: (method: MethodSymbol) => void };

export type Value = Type | Functional;

export function isFunctional(value: Value): value is Functional {
  return value.kind === 'lambda' || value.kind === 'reference';
}

export function typeIn({ scope, file }: Context, syntax: TypeSyntax): Type {
  return asKotlin(resolveType(syntax, scope, file), file);
}

export function declare(context: Context, kind: 'variable' | 'receiver' | 'result', name: string, type: Type): void {
  context.environment = { kind, name, type, parent: context.environment };
}

export function lookUp<Kind extends Environment['kind']>(
  { environment }: Context,
  kind: Kind,
  name: string,
): Extract<Environment, { kind: Kind }> | undefined {
  let link = environment;
  while (link && (link.kind !== kind || link.name !== name)) link = link.parent;
  return link as Extract<Environment, { kind: Kind }> | undefined;
}

/** The type that a test has given a subject, if one has. */
export function castOf(subject: Casts['subject'] | undefined, { casts }: Context): Type | undefined {
  for (let cast = casts; cast; cast = cast.parent) if (cast.subject === subject) return cast.type;
  return undefined;
}
