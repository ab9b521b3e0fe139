import type { Code } from '../code';
import { withVariable } from '../../jvm/symbols/scope';
import { unknownFrom } from '../../jvm/types/hierarchy';
import { constrainEqual, instantiate } from '../../jvm/types/inference';
import { current, isRaw, NO_TYPES, UNKNOWN, VOID, type Type } from '../../jvm/types/type';
import { typeIn, type Context, type Deferred, type Functional } from './context';
import { attribute } from './expressions';
import { functionTypeOf, type FunctionType } from './function-types';
import { inheritedFromLibraries } from './library-calls';
import { attributeReference, exactMethodOf, takesReceiver } from './method-references';
import { attributeStatement } from './statements';
import { assign, typeOf } from './targets';

type Lambda = Extract<Functional, { kind: 'lambda' }>;

/** Whether the types of the parameters are known without a target. */
export function isExplicit(value: Functional): boolean {
  return value.kind === 'lambda' ? value.code[2] !== null : exactMethodOf(value) !== undefined;
}

/** A reference on a raw type, such as `Map.Entry::getKey`, takes its type arguments from its first parameter. */
function needsNoInputs(value: Functional): boolean {
  if (value.kind === 'lambda') return isExplicit(value);
  const exact = exactMethodOf(value);
  return exact !== undefined && !(takesReceiver(value, exact) && isRaw(exact.site));
}

/** One that needs nothing of its target is attributed at once, since its result may decide an overload around it. */
export function assignFunctional(value: Functional, target: Type, pending: Deferred[]): void {
  const work = deferFunctional(value, target);
  if (current(target).kind !== 'inferred' && needsNoInputs(value)) work.run(pending);
  else pending.push(work);
}

function deferFunctional(value: Functional, target: Type): Deferred {
  const isTargetOpen = (): boolean => current(target).kind === 'inferred';
  return {
    inputs: () => {
      if (isTargetOpen()) return [target];
      return needsNoInputs(value) ? NO_TYPES : (functionTypeOf(target)?.parameters ?? NO_TYPES);
    },
    outputs: () => [functionTypeOf(target)?.returns ?? UNKNOWN],
    run: (pending) => {
      const settled = isTargetOpen() ? instantiate(target) : target;
      const signature = functionTypeOf(settled);
      if (value.kind === 'reference') attributeReference(value, signature, pending);
      else attributeLambda(value, signature ?? unknownSignature(value, settled), pending);
    },
  };
}

function unknownSignature({ code }: Lambda, target: Type): FunctionType {
  const parameter = unknownFrom([target, ...inheritedFromLibraries(target)]);
  return { parameters: code[1].map(() => parameter), returns: UNKNOWN };
}

function attributeLambda(lambda: Lambda, { parameters, returns }: FunctionType, pending: Deferred[]): void {
  const declared = declaredParameters(lambda);
  declared?.forEach((type, index) => constrainEqual(type, parameters[index] ?? type));
  const target = returns === VOID ? UNKNOWN : returns;
  const onReturn = (result: Code, context: Context): void =>
    assign(attribute(result, context, pending), target, context, pending);
  attributeBody(lambda, declared ?? parameters.map(instantiate), { ...lambda.context, onReturn });
}

export function declaredParameters({ code, context }: Lambda): Type[] | undefined {
  return code[2]?.map((syntax) => typeIn(context, syntax));
}

function attributeBody({ code: [, names, , , body] }: Lambda, parameters: Type[], context: Context): void {
  context.scope = names.reduce(
    (scope, name, index) => withVariable(scope, name, parameters[index] ?? UNKNOWN),
    context.scope,
  );
  attributeStatement(body, context);
}

/** The types that an explicitly typed lambda returns, found by a trial that records nothing. */
export function resultsOf(lambda: Lambda): Type[] {
  // A trial within a trial would take exponential time on nested lambdas.
  if (lambda.results || !lambda.context.recorder) return lambda.results ?? [];
  const results: Type[] = [];
  const onReturn = (result: Code, context: Context): void => void results.push(typeOf(result, context));
  attributeBody(lambda, declaredParameters(lambda) ?? [], {
    ...lambda.context,
    recorder: undefined,
    place: undefined,
    onReturn,
  });
  return (lambda.results = results);
}
