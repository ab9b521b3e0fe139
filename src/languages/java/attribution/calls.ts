import type { CallCode } from '../code';
import { Flag } from '../../jvm/declarations';
import { asSuper, memberType, sitesOf, upperBounds } from '../../jvm/types/hierarchy';
import { inferenceFor } from '../../jvm/types/inference';
import { erasure, type Replacement } from '../../jvm/types/substitution';
import { classType, isRaw, UNKNOWN, wildcard, type Type } from '../../jvm/types/type';
import { typeIn, type Context, type Deferred, type Value } from './context';
import { attribute } from './expressions';
import { recordImplicitAccess, recordReceiverAccess } from './field-effects';
import { callLibrary, guessOnUnknown } from './library-calls';
import { isAccessible, meaningOf, read } from './names';
import { completeNote } from './notes';
import { candidatesOn, chooseLeniently, parameterAt, viewedType, type Candidate, type Choice } from './overloads';
import { assign } from './targets';

export function attributeCall(code: CallCode, context: Context, pending: Deferred[]): Type {
  const [, target, name, line, argumentCodes, typeArguments] = code;
  const receiver = target && meaningOf(target, context);
  if (name === 'clone' && receiver && upperBounds(receiver.type)[0]?.kind === 'array') return read(receiver, context);
  const values = argumentCodes.map((argument) => attribute(argument, context, pending));
  completeNote(code, receiver ? receiver.type : undefined, values, context);
  const candidates = receiver ? membersOf(receiver.type, name, context) : methodsInScope(name, context);
  if (typeArguments) {
    const written = typeArguments.map((syntax) => typeIn(context, syntax));
    const replace: Replacement = (variable) => (variable.kind === 'variable' && written[variable.index]) || variable;
    for (const candidate of candidates) candidate.typeArguments = replace;
  }
  const choice =
    chooseLeniently(candidates, values, context) ??
    (receiver ? guessOnUnknown(receiver.type, name, values, context) : undefined);
  if (receiver && target) recordReceiverAccess(target, receiver, name, context);
  if (!choice) return callLibrary(receiver?.type ?? UNKNOWN, name, values, context, pending);
  recordCall(choice, line, context);
  const result = applyMethod(choice, values, context, pending);
  return specialResult(choice, receiver?.type ?? choice.site) ?? result;
}

export function recordCall({ method, certainty }: Choice, line: number, context: Context): void {
  if (method.reference) context.place?.call(method.reference, line, certainty);
  else recordImplicitAccess(method, line, context);
}

export function membersOf(receiver: Type, name: string, context: Context): Candidate[] {
  const isArray = receiver.kind !== 'class' && upperBounds(receiver)[0]?.kind === 'array';
  return candidatesOn(isArray ? [context.file.table.languageType('Object')] : sitesOf(receiver), name);
}

/** The innermost class with a method of that name hides all others, and the imports. */
function methodsInScope(name: string, context: Context): Candidate[] {
  for (let link = context.scope; link; link = link.parent) {
    if (link.kind !== 'members') continue;
    const candidates = candidatesOn([link.meaning.thisType], name);
    if (candidates.some(({ method }) => isAccessible(method, context))) return candidates;
  }
  for (const owners of context.file.staticImporters(name)) {
    const sites = owners.map(({ rawType }) => rawType);
    const candidates = candidatesOn(sites, name).filter(
      ({ method }) => method.isStatic && isAccessible(method, context),
    );
    if (candidates.length > 0) return candidates;
  }
  return [];
}

/** Lets the arguments flow into the parameters. The result may hold inference variables. */
export function applyMethod(choice: Choice, values: Value[], context: Context, pending: Deferred[]): Type {
  const { method, site, spreads } = choice;
  if (method.typeParameters.length > 0 && (method.isStatic || !isRaw(asSuper(site, method.owner) ?? site))) {
    choice.typeArguments ??= inferenceFor(method.typeParameters, (bound) => memberType(bound, method.owner, site));
  }
  values.forEach((value, index) => {
    const isPlain = value.kind === 'primitive' || (value.kind === 'class' && value.arguments.length === 0);
    // A type without arguments has nothing to learn, and can teach only a generic method or a diamond.
    if (choice.typeArguments || !isPlain || site.arguments.length > 0) {
      assign(value, viewedType(choice, parameterAt(method, index, spreads)), context, pending);
    }
  });
  return viewedType(choice, method.returns);
}

/** The results that no signature can express. */
export function specialResult({ method }: Choice, receiver: Type): Type | undefined {
  if (method.flags & Flag.Fluent) return receiver;
  if (!method.owner.isObject) return undefined;
  const { returns } = method;
  if (method.name !== 'getClass' || returns.kind !== 'class') return undefined;
  return classType(returns.symbol, [wildcard(erasure(receiver), undefined)]);
}
