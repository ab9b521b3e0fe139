import { upperBounds } from '../../jvm/types/hierarchy';
import type { ClassType, Type, UnknownType } from '../../jvm/types/type';
import type { Value } from './context';

/** What the name of a method or constant says about its type, where it does not spell the type out. */
const CUSTOMS: [RegExp, string][] = [
  [/(name|text|message|id|key|label|description)$|^(format|trim|substring)$/i, 'String'],
  [/(size|length|count|index|line|column|offset|ordinal|code|position|no|number|type)$/i, 'int'],
  [/^(is|has|can|contains|equals)([A-Z]|$)/, 'boolean'],
];
const COLLECTIONS = /(List|Set|Collection|Iterable)s?$/;
const COMMON_RESULTS = new Set(['String', 'int', 'Object']);

/**
 * How likely it is that a value from a library has a parameter's type. With the library out of sight only names can
 * tell: `parser.getLongValue()`, `Pointer.compile(text)`, an `ApiException` for a `Throwable`.
 */
export function plausibility(value: Value, parameter: Type): number {
  const [expected] = upperBounds(parameter);
  if (!expected || value.kind === 'lambda' || value.kind === 'reference') return 0;
  if (value.kind === 'choice') return Math.max(...value.options.map((option) => plausibility(option, parameter)));
  const [actual] = upperBounds(value);
  if (actual?.kind === 'unknown') return ofUnknown(actual, expected);
  return actual?.kind === 'class' && expected.kind === 'class' ? ofSubclass(actual, expected) : 0;
}

function ofUnknown({ hints, origin }: UnknownType, expected: Type): number {
  const name =
    expected.kind === 'class' ? expected.symbol.simpleName : expected.kind === 'primitive' ? expected.name : '';
  if (expected.kind === 'class' && expected.symbol.reference) {
    // A library can return one of our classes only if it was given one.
    return hints.some(({ symbol }) => symbol.inheritsFrom(expected.symbol)) ? 2 : -4;
  }
  const member = origin?.member ?? '';
  const words = wordsOf(name);
  const shared = wordsOf(member).filter((word) => words.includes(word)).length;
  // A wrapper class is rarer than its primitive type.
  if (shared > 0 && shared === words.length) return 4 + shared + (expected.kind === 'primitive' ? 0.5 : 0);
  if (CUSTOMS.some(([pattern, type]) => type === name && pattern.test(member))) return 3.5;
  if (name && name === origin?.owner) return 3;
  if (COLLECTIONS.test(name) && (COLLECTIONS.test(origin?.owner ?? '') || /(s|List|Set)$|^build$/.test(member)))
    return 2.5;
  if (endAlike(name, member)) return 2;
  return COMMON_RESULTS.has(name) ? 1 : 0;
}

function ofSubclass({ symbol }: ClassType, { symbol: expected }: ClassType): number {
  if (symbol.inheritsFrom(expected)) return 1;
  const names = [symbol, ...symbol.ancestry.get().all]
    .filter(({ isOpaque }) => isOpaque)
    .map(({ simpleName }) => simpleName);
  if (expected.isLanguageClass('Throwable')) return names.some((name) => /(Exception|Error)$/.test(name)) ? 3 : -1;
  if (COLLECTIONS.test(expected.simpleName) && names.some((name) => COLLECTIONS.test(name))) return 2.5;
  const others = names.filter((name) => name !== expected.simpleName);
  if (others.some((name) => name.endsWith(expected.simpleName))) return 3;
  return others.some((name) => endAlike(name, expected.simpleName)) ? 0.5 : 0;
}

function endAlike(name: string, other: string): boolean {
  return name !== '' && wordsOf(name).at(-1) === wordsOf(other).at(-1);
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}
