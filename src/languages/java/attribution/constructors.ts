import type { DelegateCode, LocalClass, NewCode } from '../code';
import { CONSTRUCTOR, headOf } from '../../jvm/declarations';
import { ClassSymbol } from '../../jvm/symbols/class-symbol';
import { sitesOf, asSuper } from '../../jvm/types/hierarchy';
import { inferenceFor, instantiate } from '../../jvm/types/inference';
import { substitute } from '../../jvm/types/substitution';
import { classType, NO_TYPES, UNKNOWN, type ClassType, type Type } from '../../jvm/types/type';
import { applyMethod, recordCall } from './calls';
import { attributeClass } from './classes';
import { typeIn, type Context, type Deferred, type Value } from './context';
import { attribute } from './expressions';
import { passToLibrary } from './library-calls';
import { superType } from './names';
import { completeNote } from './notes';
import { candidatesOn, chooseLeniently } from './overloads';
import { typeOf } from './targets';

export function attributeCreation(code: NewCode, context: Context, pending: Deferred[]): Type {
  const [, syntax, line, argumentCodes, , body] = code;
  const written = createdType(code, context);
  const values = argumentCodes.map((argument) => attribute(argument, context, pending));
  completeNote(code, written, values, context);
  if (written.kind !== 'class') return passToLibrary(UNKNOWN, values, context, pending);
  const isDiamond = typeof syntax !== 'string' && syntax.length === 1;
  const type = isDiamond ? withInferredArguments(written) : written;
  if (!body) return construct(type, values, line, context, pending);
  if (!isDiamond) {
    const symbol = declareAnonymous(type, body, context);
    // The body may call a protected constructor of the class that it extends.
    construct(type, values, line, { ...context, scope: symbol.scope }, pending);
    return symbol.thisType;
  }
  construct(type, values, line, { ...context, scope: type.symbol.scope }, pending);
  const captured = { ...context };
  pending.push({
    inputs: () => [type],
    outputs: () => NO_TYPES,
    run: () => declareAnonymous(instantiate(type) as ClassType, body, captured),
  });
  return type;
}

/** In `outer.new Inner()` the name is looked up among the members of `outer`. */
function createdType([, syntax, , , outer]: NewCode, context: Context): Type {
  const written = typeIn(context, syntax);
  if (!outer) return written;
  for (const site of sitesOf(typeOf(outer, context))) {
    const inner = site.symbol.memberClass(headOf(syntax));
    const typeArguments = written.kind === 'class' ? written.arguments : NO_TYPES;
    if (inner?.outer) return classType(inner, typeArguments, asSuper(site, inner.outer));
  }
  return context.file.table.opaque(headOf(syntax)).rawType;
}

export function withInferredArguments({ symbol, outer }: ClassType): ClassType {
  const replace = inferenceFor(symbol.typeParameters, (bound) => bound);
  return classType(
    symbol,
    symbol.typeParameters.map((parameter) => substitute(parameter, replace)),
    outer,
  );
}

function declareAnonymous(base: ClassType, [declaration, code]: LocalClass, context: Context): ClassSymbol {
  const symbol = new ClassSymbol(declaration, context.file, context.scope);
  symbol.base = base;
  if (context.recorder) attributeClass(symbol, code, context.recorder);
  return symbol;
}

export function construct(type: ClassType, values: Value[], line: number, context: Context, pending: Deferred[]): Type {
  const site = type.symbol.isInterface ? context.file.table.languageType('Object') : type;
  const choice = chooseLeniently(candidatesOn([site], CONSTRUCTOR), values, context);
  if (choice) {
    recordCall(choice, line, context);
    applyMethod(choice, values, context, pending);
  } else {
    passToLibrary(type, values, context, pending);
  }
  return type;
}

export function attributeDelegation(
  [, to, line, argumentCodes]: DelegateCode,
  context: Context,
  pending: Deferred[],
): void {
  const type = to === 'this' ? context.owner.thisType : superType(undefined, context);
  const values = argumentCodes.map((argument) => attribute(argument, context, pending));
  if (type.kind === 'class') construct(type, values, line, context, pending);
  else passToLibrary(type, values, context, pending);
}
