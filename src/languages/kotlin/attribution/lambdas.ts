import { hasFreeVariable } from '../../jvm/types/substitution';
import { classType, current, UNKNOWN, type Type } from '../../jvm/types/type';
import type { LambdaCode } from '../code';
import { constrain, freshVariable, settled } from '../types/inference';
import { asKotlin, shapeOf, type Shape } from '../types/kinds';
import { assign, runPending } from './application';
import { declare, typeIn, type Context, type Functional } from './context';
import { resolveReference } from './references';
import { attributeBlock, bind } from './statements';

/** Attributes a lambda or a reference, now that its target is as well known as it will be. */
export function runFunctional(value: Functional, original: Type): void {
  const target = current(original);
  const { file } = value.context;
  const bounds = target.kind === 'inferred' ? [...target.upper, ...target.lower] : [target];
  const shape = bounds.map(shapeOf).find(Boolean);
  const returns = shape?.returns ?? freshVariable();
  const parameters =
    value.kind === 'lambda'
      ? runLambda(value.code, shape, returns, value.context)
      : resolveReference(value, shape, returns);
  if (target.kind !== 'inferred' || shape) return;
  constrain(classType(file.library.functionClass(parameters.length, false), [...parameters, returns]), target);
}

/** Returns the types of its parameters. Without a shape, `it` is not known to be anything. */
export function runLambda(
  [, line, written, body, label]: LambdaCode,
  shape: Shape | undefined,
  returns: Type,
  around: Context,
): Type[] {
  const context = { ...around, isDead: false };
  const { file } = context;
  const patterns = written ?? (shape?.parameters.length === 0 ? [] : [['it', ''] as const]);
  const parameters = patterns.map(([, syntax], index) => {
    const expected = shape?.parameters[index] ?? UNKNOWN;
    if (!syntax) return asKotlin(settled(expected), file);
    const type = typeIn(context, syntax);
    constrain(expected, type);
    return type;
  });
  // While only a type is asked for, a body that cannot change it is passed over.
  if (!context.recorder && !hasFreeVariable(returns)) return parameters;
  // The variables of a builder's receiver stay open, for its body to tell: `buildList { add(item) }`.
  if (shape?.receiver)
    declare(
      context,
      'receiver',
      label,
      asKotlin(settled(shape.receiver, current(shape.receiver).kind === 'inferred'), file),
    );
  patterns.forEach((pattern, index) => bind([...pattern], parameters[index] ?? UNKNOWN, line, context));
  declare(context, 'result', label, returns);
  const start = context.pending.length;
  assign(attributeBlock(body, context), returns, context);
  if (!hasFreeVariable(returns)) runPending(context, start);
  return written || shape ? parameters : [];
}
