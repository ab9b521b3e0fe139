import { effectOnContainer } from '../../jvm/containers';
import type { MethodSymbol } from '../../jvm/symbols/members';
import { isPropertyName, Trait } from '../declarations';
import { setterFor } from '../symbols/members';
import { declaredFor } from '../symbols/multiplatform';
import type { Context } from './context';
import type { Meaning } from './names';
import type { Choice } from './overloads';

type Access = 'reads' | 'writes';

/** A member without source, such as `component1` or one of Lombok's, counts as its caller's use of the field. */
export function recordCall(
  { method, isGuessed }: Pick<Choice, 'method' | 'isGuessed'>,
  line: number,
  context: Context,
): void {
  if (!context.place) return;
  const { reference } = declaredFor(method, context.file.path);
  if (reference) context.place.call(reference, line, isGuessed ? 'guessed' : 'exact');
  else recordField(method, method.arity === 0 ? 'reads' : 'writes', line, context);
}

/** A use of a property is one of its field, and a call where an accessor is written. */
export function recordProperty({ property, backing }: Meaning, access: Access, line: number, context: Context): void {
  if (backing) recordField(backing, access, line, context);
  if (!property || !context.place) return;
  const { method, site, isGuessed } = property;
  if (!isPropertyName(method.name)) {
    const accessor = access === 'reads' ? method : setterFor(method, site?.symbol ?? method.owner);
    if (accessor) recordCall({ method: accessor, isGuessed }, line, context);
    return;
  }
  recordField(method, access, line, context);
  if (method.flags & (access === 'reads' ? Trait.Getter : Trait.Setter)) recordCall(property, line, context);
}

/** A call on a property reads it, unless it changes the collection, builder or atomic value that the property holds. */
export function recordReceiver(receiver: Meaning, name: string, line: number, context: Context): void {
  const { property, backing = property?.method } = receiver;
  if (!backing || !context.place) return;
  const effect = effectOnContainer(
    receiver.type,
    name.replace(/^(plus|minus)Assign$|^getOrPut$/, (operator) => (operator[0] === 'g' ? 'compute' : 'add')),
  );
  if (effect !== 'reads') recordField(backing, 'writes', line, context);
  if (effect !== 'writes' || backing.flags & Trait.Getter || !isPropertyName(backing.name))
    recordProperty(receiver, 'reads', line, context);
}

export function recordField(
  { declaration, owner }: MethodSymbol,
  access: Access,
  line: number,
  { place }: Context,
): void {
  const name = declaration[6];
  const reference = place && name ? (owner.field(name) ?? owner.outer?.field(name))?.reference : undefined;
  if (reference) place?.access(reference, access, line);
}
