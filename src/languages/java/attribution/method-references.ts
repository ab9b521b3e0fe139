import { Op, type ReferenceCode } from '../code';
import { CONSTRUCTOR } from '../../jvm/declarations';
import { Compatibility, Fit } from '../../jvm/types/compatibility';
import { supertypeOf } from '../../jvm/types/hierarchy';
import { constrainSubtype, instantiate } from '../../jvm/types/inference';
import { isRaw, UNKNOWN, VOID, type ClassType, type Type } from '../../jvm/types/type';
import { applyMethod, membersOf, recordCall, specialResult } from './calls';
import { construct, withInferredArguments } from './constructors';
import { typeIn, type Context, type Deferred, type Functional } from './context';
import { recordReceiverAccess } from './field-effects';
import type { FunctionType } from './function-types';
import { isAccessible, meaning, meaningOf } from './names';
import { choiceOf, chooseLeniently, chooseOverload, type Candidate, type Choice } from './overloads';
import { assign } from './targets';

export type Reference = Extract<Functional, { kind: 'reference' }>;

export function referenceValue(code: ReferenceCode, context: Context): Reference {
  const [, target, name] = code;
  const receiver = target[0] === Op.Type ? meaning('type', typeIn(context, target[1])) : meaningOf(target, context);
  recordReceiverAccess(target, receiver, name, context);
  return { kind: 'reference', code, context: { ...context }, receiver };
}

export function candidatesOf({ code, context, receiver }: Reference): Candidate[] {
  if (receiver.type.kind === 'array' && code[2] === CONSTRUCTOR) return [];
  return membersOf(receiver.type, code[2], context).filter(({ method }) => isAccessible(method, context));
}

/** The method of a reference that can mean only one. */
export function exactMethodOf(reference: Reference): Candidate | undefined {
  const candidates = candidatesOf(reference);
  const [only] = candidates;
  return only && candidates.length === 1 && !only.method.isVarargs ? only : undefined;
}

/** In `Type::method` the first parameter may be the receiver. */
export function takesReceiver({ receiver }: Reference, { method }: Candidate): boolean {
  return receiver.kind === 'type' && !method.isStatic && method.name !== CONSTRUCTOR;
}

export function attributeReference(
  reference: Reference,
  signature: FunctionType | undefined,
  pending: Deferred[],
): void {
  const { code, context, receiver } = reference;
  const [, , name, line] = code;
  if (!signature) return recordWithoutTarget(reference);
  const exact = exactMethodOf(reference);
  const parameters = exact ? signature.parameters : signature.parameters.map(instantiate);
  let result: Type = receiver.type;
  if (name !== CONSTRUCTOR) {
    const found = chooseReferenced(reference, parameters, exact);
    if (!found) return assign(UNKNOWN, signature.returns, context, pending);
    const [choice, values] = found;
    recordCall(choice, line, context);
    const returned = applyMethod(choice, values, context, pending);
    result = specialResult(choice, receiver.type) ?? returned;
  } else if (result.kind === 'class') {
    result = construct(isRaw(result) ? withInferredArguments(result) : result, parameters, line, context, pending);
  }
  if (signature.returns !== VOID) assign(result, signature.returns, context, pending);
}

/** Searches as section 15.13.1 of the language specification does: with all parameters, and with the first as receiver. */
function chooseReferenced(
  reference: Reference,
  parameters: Type[],
  exact: Candidate | undefined,
): [Choice, Type[]] | undefined {
  const { context, receiver } = reference;
  const candidates = candidatesOf(reference);
  const bound = candidates.filter((candidate) => !takesReceiver(reference, candidate));
  const [first, ...rest] = parameters;
  if (receiver.kind !== 'type' || !first || bound.length === candidates.length) {
    const choice = chooseLeniently(bound, parameters, context);
    return choice && [choice, parameters];
  }
  if (exact) constrainSubtype(first, receiver.type);
  const direct = chooseOverload(bound, parameters, context);
  const isReceiver = new Compatibility(context.file.table, []).assignable(first, receiver.type, false) !== Fit.No;
  if (direct && !isReceiver) return [direct, parameters];
  const unbound = candidates
    .filter((candidate) => takesReceiver(reference, candidate))
    .map((candidate) => ({ ...candidate, site: siteFor(candidate.site, first) }));
  const choice = (direct ? chooseOverload : chooseLeniently)(unbound, rest, context);
  return choice ? [choice, rest] : direct && [direct, parameters];
}

/** `Map.Entry::getKey` takes its type arguments from the receiver that it is given. */
function siteFor(written: ClassType, receiver: Type): ClassType {
  return isRaw(written) ? (supertypeOf(instantiate(receiver), written.symbol) ?? written) : written;
}

/** A library's interface does not tell which overload is meant. */
function recordWithoutTarget(reference: Reference): void {
  const candidates = candidatesOf(reference);
  const [first] = candidates;
  if (!first) return;
  const certainty = candidates.length === 1 ? 'exact' : 'guessed';
  recordCall(choiceOf(first, false, certainty), reference.code[3], reference.context);
}
