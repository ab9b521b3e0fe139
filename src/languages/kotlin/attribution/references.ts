import { classType, UNKNOWN, type Type } from '../../jvm/types/type';
import { Op } from '../code';
import type { MemberName } from '../symbols/library';
import { constrain, hasEvidence, settled } from '../types/inference';
import { asKotlin, type Shape } from '../types/kinds';
import { apply } from './application';
import type { Functional } from './context';
import { recordCall, recordProperty } from './effects';
import { readMeaning } from './names';
import { viewed, type Arguments, type Choice } from './overloads';
import { Search } from './search';

type Reference = Extract<Functional, { kind: 'reference' }>;

/** Finds what `::f`, `value::f` or `Type::f` refers to. Returns the types of its parameters. */
export function resolveReference(
  { code, context, onResolved }: Reference,
  shape: Shape | undefined,
  returns: Type,
): Type[] {
  const [, line, target, name] = code;
  const { file } = context;
  const owner = target && readMeaning(target, context);
  const inputs = shape && [...(shape.receiver ? [shape.receiver] : []), ...shape.parameters];
  const known = inputs?.map((type) =>
    type.kind === 'inferred' && !hasEvidence(type) ? UNKNOWN : asKotlin(settled(type, false), file),
  );
  const symbol = owner?.symbol;
  const first = known?.[0];
  const instance =
    symbol &&
    (first?.kind === 'class' && first.symbol.inheritsFrom(symbol) && symbol.typeParameters.length > 0
      ? first
      : symbol.isOpaque
        ? symbol.rawType
        : classType(
            symbol,
            symbol.typeParameters.map(() => UNKNOWN),
          ));

  const find = (member: MemberName, values: Type[] | undefined): [Choice, Arguments, Type[]] | undefined => {
    const rest = { values: values?.slice(1) };
    const unbound = new Search(member, rest, context);
    const onInstance = instance && values?.length !== 0 ? unbound.findOn(instance) : undefined;
    if (onInstance && instance) return [onInstance, rest, [instance]];
    const call = { values };
    const search = new Search(member, call, context);
    const choice = !owner
      ? (search.findUnqualified() ?? search.guess())
      : ((symbol && search.findStatic(symbol)) ?? search.findOn(owner.type));
    if (choice) return [choice, call, []];
    const guess = instance ? unbound.guess(instance) : owner && search.guess(owner.type);
    return guess ? [guess, instance ? rest : call, instance ? [instance] : []] : undefined;
  };
  const asFunction = target?.[0] === Op.Super ? undefined : find(file.library.functionName(name), known);
  const found = asFunction ?? find(file.library.propertyName(name), undefined);
  if (!found) {
    constrain(UNKNOWN, returns);
    return known ?? [];
  }
  const [choice, call, receivers] = found;
  if (asFunction) recordCall(choice, line, context);
  else recordProperty({ type: UNKNOWN, property: choice }, 'reads', line, context);
  onResolved?.(choice.method);
  constrain(apply(choice, call, context), returns);
  const declared = choice.method.parameters.slice(choice.receiver ? 1 : 0).map((type) => viewed(choice, type, file));
  return [...receivers, ...declared];
}
