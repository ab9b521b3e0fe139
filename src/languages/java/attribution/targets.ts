import type { Code } from '../code';
import { commonSupertype } from '../../jvm/types/hierarchy';
import { constrainSubtype, hasEvidence, instantiate } from '../../jvm/types/inference';
import { boxed, isPrimitive } from '../../jvm/types/primitives';
import { freeVariablesOf } from '../../jvm/types/substitution';
import { current, UNKNOWN, type InferenceVariable, type Type } from '../../jvm/types/type';
import type { Context, Deferred, Value } from './context';
import { attribute } from './expressions';
import { assignFunctional } from './lambdas';

/** Attributes an expression that stands alone, such as a receiver. */
export function typeOf(code: Code, context: Context): Type {
  const pending: Deferred[] = [];
  const value = attribute(code, context, pending);
  if (value.kind === 'lambda' || value.kind === 'reference' || value.kind === 'choice') {
    assign(value, UNKNOWN, context, pending);
  }
  solve(pending);
  return finalType(value, context);
}

/** Attributes an expression whose type is not needed, with what its place expects of it. */
export function check(code: Code, target: Type, context: Context): void {
  const pending: Deferred[] = [];
  assign(attribute(code, context, pending), target, context, pending);
  solve(pending);
}

/** Lets a value flow into a target, either of which may hold inference variables. */
export function assign(value: Value, target: Type, context: Context, pending: Deferred[]): void {
  if (value.kind === 'choice') {
    for (const option of value.options) assign(option, target, context, pending);
  } else if (value.kind === 'lambda' || value.kind === 'reference') {
    assignFunctional(value, target, pending);
  } else if (target !== UNKNOWN && !isPrimitive(target) && (value.kind !== 'primitive' || target.kind === 'inferred')) {
    constrainSubtype(boxed(value, context.file.table), target);
  }
}

function finalType(value: Value, context: Context): Type {
  if (value.kind === 'lambda' || value.kind === 'reference') return UNKNOWN;
  if (value.kind !== 'choice') return instantiate(value);
  return commonSupertype(value.options.map((option) => boxed(finalType(option, context), context.file.table)));
}

/** Runs the waiting work, each piece after those that can tell it more. */
function solve(pending: Deferred[]): void {
  while (pending.length > 0) {
    const [next] = pending.splice(pending.length === 1 ? 0 : nextIndex(pending), 1);
    const nested: Deferred[] = [];
    next?.run(nested);
    pending.unshift(...nested);
  }
}

/** Looking further ahead would take quadratic time on a table of a thousand lambdas. */
const LOOKAHEAD = 8;

function nextIndex(pending: Deferred[]): number {
  const candidates = pending.slice(0, LOOKAHEAD);
  const inputs = candidates.map((work) => freeVariablesOf(work.inputs()));
  const ready = inputs.findIndex((variables) => variables.length === 0);
  if (ready >= 0) return ready;
  const outputs = candidates.map((work) => freeVariablesOf(work.outputs()));
  const independent = inputs.findIndex((variables, index) => {
    const sources = withLowerBounds(variables);
    return !outputs.some((others, other) => other !== index && others.some((variable) => sources.has(variable)));
  });
  return independent >= 0
    ? independent
    : Math.max(
        0,
        inputs.findIndex((variables) => variables.every(hasEvidence)),
      );
}

function withLowerBounds(variables: InferenceVariable[]): Set<InferenceVariable> {
  const all = new Set(variables);
  for (const { lower } of all) for (const variable of freeVariablesOf(lower.map(current))) all.add(variable);
  return all;
}
