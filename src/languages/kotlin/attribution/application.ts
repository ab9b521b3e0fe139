import { CONSTRUCTOR } from '../../jvm/declarations';
import { freeVariablesOf, substitute } from '../../jvm/types/substitution';
import { classType, type Type } from '../../jvm/types/type';
import { constrain, hasEvidence, inferenceFor, settled } from '../types/inference';
import { asKotlin, shapeOf } from '../types/kinds';
import { isFunctional, type Context, type Functional, type Value } from './context';
import { runFunctional } from './lambdas';
import { parameterFor, variablesOf, viewed, type Arguments, type Choice } from './overloads';

/** Lets the arguments flow into the parameters, and gives the result. Unless `isFinal`, that may hold variables. */
export function apply(
  choice: Choice,
  { values = [], passed, typeArguments = [] }: Arguments,
  context: Context,
  isFinal = false,
): Type {
  const { method, receiver, site } = choice;
  const { file } = context;
  const variables = variablesOf(method);
  const replace = variables.length > 0 ? inferenceFor(variables, typeArguments) : undefined;
  const inferred = (type: Type): Type => (replace ? substitute(type, replace) : type);
  if (receiver && replace) constrain(asKotlin(receiver, file), inferred(viewed(choice, method.parameters[0], file)));
  const waiting: [Functional, Type][] = [];
  values.forEach((value, index) => {
    const parameter = inferred(parameterFor(choice, index, passed, file));
    if (isFunctional(value)) waiting.push([value, parameter]);
    else constrain(asKotlin(value, file), parameter);
  });
  for (const [value, parameter] of waiting) assign(value, parameter, context);
  const { owner } = method;
  const result =
    method.name === CONSTRUCTOR ? classType(owner, owner.typeParameters, site) : viewed(choice, method.returns, file);
  return replace ? settled(inferred(result), isFinal) : result;
}

/** Lets a value flow into a target. A lambda is run at once if its parameters are known, and else at the statement's end. */
export function assign(value: Value, target: Type, context: Context): void {
  if (!isFunctional(value)) return constrain(asKotlin(value, context.file), target);
  const shape = shapeOf(target);
  const inputs = shape ? [...(shape.receiver ? [shape.receiver] : []), ...shape.parameters] : [target];
  const hasWrittenTypes = value.kind === 'lambda' && value.code[2]?.every(([, type]) => type) && !shape?.receiver;
  if (hasWrittenTypes || freeVariablesOf(inputs).every(hasEvidence)) runFunctional(value, target);
  else context.pending.push(() => runFunctional(value, target));
}

/** Runs the lambdas that have been waiting since `pending` had the length `start`. */
export function runPending({ pending }: Context, start: number): void {
  while (pending.length > start) for (const run of pending.splice(start)) run();
}
