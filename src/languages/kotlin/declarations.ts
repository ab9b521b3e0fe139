import type { MethodDeclaration } from '../jvm/declarations';
import type { Code } from './code';

/*
 * Kotlin is declared in the JVM's terms, so that both languages resolve against the same symbols. A function is a
 * method, whose first parameter is its receiver if it has one. A property is a method named by `propertyName`. What
 * only Java calls, such as a getter, is declared beside them as a `Bridge` with the same key.
 */

/** Further flags, above those of `Flag`. */
export enum Trait {
  Bridge = 1 << 12,
  Extension = 1 << 13,
  Override = 1 << 14,
  Expect = 1 << 15,
  Actual = 1 << 16,
  /** It is chosen only if nothing else fits. */
  LastResort = 1 << 17,
  /** Reading the property calls its place. */
  Getter = 1 << 18,
  Setter = 1 << 19,
  Object = 1 << 20,
  Companion = 1 << 21,
  Primary = 1 << 22,
  Operator = 1 << 23,
  HasCompanion = 1 << 24,
  Internal = 1 << 25,
}

/** What Kotlin knows of a method beyond its JVM signature. */
export interface Particulars {
  /** The names of the parameters after the receiver. `?` ends one with a default value, and `*` a `vararg`. */
  names?: string[];
  /** The expression that decides its type, if none is written. */
  value?: Code;
  /** That expression is a property's initializer or delegate. */
  isInitialized?: boolean;
}

export function particularsOf(declaration: MethodDeclaration): Particulars | undefined {
  return declaration[7] as Particulars | undefined;
}

/** A function and a property may share a name. */
export function propertyName(name: string): string {
  return `:${name}`;
}

export function isPropertyName(name: string): boolean {
  return name[0] === ':';
}

/** The head of a function type. A receiver counts as its first parameter. */
export function functionTypeName(arity: number, hasReceiver: boolean): string {
  return `${hasReceiver ? '=>' : '->'}${arity}`;
}

export function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
