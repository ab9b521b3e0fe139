import type { Code, LambdaCode, ReferenceCode } from '../code';
import type { TypeSyntax } from '../../jvm/declarations';
import type { PlaceRecorder, Recorder } from '../../jvm/recorder';
import type { ClassSymbol } from '../../jvm/symbols/class-symbol';
import type { FileScope } from '../../jvm/symbols/file-scope';
import { resolveType, type Scope } from '../../jvm/symbols/scope';
import type { Type } from '../../jvm/types/type';
import type { Meaning } from './names';

/** Where a piece of code stands. */
export interface Context {
  file: FileScope;
  owner: ClassSymbol;
  /** Moves on as declarations are passed. */
  scope: Scope | undefined;
  /** Absent while code is only tried out to choose an overload. */
  recorder: Recorder | undefined;
  place: PlaceRecorder | undefined;
  onReturn: (value: Code, context: Context) => void;
  onYield: (value: Code, context: Context) => void;
}

/** A lambda or a method reference, which has no type until it meets its target. */
export type Functional =
  | { kind: 'lambda'; code: LambdaCode; context: Context; results?: Type[] }
  | { kind: 'reference'; code: ReferenceCode; context: Context; receiver: Meaning };

/** What an expression gives before it meets its target. A choice is a conditional or a switch. */
export type Value = Type | Functional | { kind: 'choice'; options: Value[] };

/** Work that waits until the types around it have been inferred as far as they can be without it. */
export interface Deferred {
  /** The types that must be fixed before it runs. */
  inputs(): readonly Type[];
  /** The types that it may tell more about. */
  outputs(): readonly Type[];
  run(pending: Deferred[]): void;
}

export function typeIn({ scope, file }: Context, syntax: TypeSyntax): Type {
  return resolveType(syntax, scope, file);
}
