import type { NotedCall } from '../../../facts/details';
import { inferredType, namedClass } from '../../jvm/named-types';
import { findType } from '../../jvm/symbols/scope';
import { Op, type CallCode, type CallExtras } from '../code';
import { isFunctional, type Context, type Value } from './context';
import { receiverNamed, type Meaning } from './names';

const indexes = new WeakMap<CallExtras, number>();

/**
 * Notes a call whose receiver has been attributed, and makes it the one around what is attributed next. The function
 * that it returns is to be given the values of the arguments.
 */
export function noteCall(
  code: CallCode,
  receiver: Meaning | undefined,
  context: Context,
): ((values: Value[]) => void) | undefined {
  const [, line, target, name, , extras] = code;
  const { recorder, place, enclosingNote } = context;
  if (!recorder || !place || !extras?.noted) return undefined;
  const created = receiver ? undefined : findType(name, context.scope, context.file);
  const owner = receiver?.symbol ?? (created?.kind === 'class' ? created.symbol : undefined);
  const type = receiver?.type ?? receiverNamed('', context)?.type;
  const chainedOn = target?.[0] === Op.Call && target[5] ? indexes.get(target[5]) : undefined;
  const noted: NotedCall = {
    name,
    place: place.from,
    line,
    receiver: owner ? namedClass(owner) : type && inferredType(type),
    receiverValue: extras.receiverValue,
    chainedOn,
    enclosing: enclosingNote,
    arguments: extras.noted,
  };
  indexes.set(extras, (context.enclosingNote = recorder.notedCalls.push(noted) - 1));
  return (values) =>
    noted.arguments.forEach((argument, index) => {
      const value = values[index];
      if (value?.kind === 'reference') value.onResolved = ({ reference }) => reference && (argument.method = reference);
      else if (value && !isFunctional(value)) argument.type = inferredType(value);
    });
}
