import { UNKNOWN_VALUE, type Value as WrittenValue } from '../../../facts/details';
import { inferredType } from '../../jvm/named-types';
import type { Type } from '../../jvm/types/type';
import { NOTE_SLOT, type CallCode, type NewCode } from '../code';
import type { Context, Value } from './context';
import { candidatesOf } from './method-references';

/** Adds to a noted call what its syntax could not tell. */
export function completeNote(
  code: CallCode | NewCode,
  receiver: Type | undefined,
  values: Value[],
  context: Context,
): void {
  const index = code[NOTE_SLOT];
  const note = index === undefined ? undefined : context.recorder?.notedCalls[index];
  if (!note) return;
  note.receiver = receiver && inferredType(receiver);
  note.arguments.forEach((argument, place) => {
    const value = values[place];
    argument.value = withoutVariables(argument.value, context);
    if (value?.kind === 'reference') argument.method = candidatesOf(value)[0]?.method.reference;
    else if (value && value.kind !== 'lambda' && value.kind !== 'choice') argument.type = inferredType(value);
  });
}

/** A local variable must not be taken for a constant that it hides. */
function withoutVariables(value: WrittenValue, context: Context): WrittenValue {
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((element) => withoutVariables(element, context));
  if (value.kind === 'sum') return { ...value, parts: value.parts.map((part) => withoutVariables(part, context)) };
  if (value.kind !== 'name') return value;
  const [head] = value.name.split('.');
  for (let link = context.scope; link; link = link.parent) {
    if (link.kind === 'variable' && link.name === head) return UNKNOWN_VALUE;
  }
  return value;
}
