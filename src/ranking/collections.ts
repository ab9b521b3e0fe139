/** Remembers a function's result for each argument. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, (value = compute(key)));
    return value as Value;
  };
}

/** Like `memoize`, for large keys such as a codebase: a result goes when its key does. */
export function memoizeWeakly<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** A number for each key, 0 until one is given. */
export class Tally<Key> extends Map<Key, number> {
  readonly of = (key: Key): number => this.get(key) ?? 0;

  add(key: Key, amount = 1): void {
    this.set(key, this.of(key) + amount);
  }

  /** Keeps the larger of the old and the new number. */
  raise(key: Key, amount: number): void {
    if (amount > this.of(key)) this.set(key, amount);
  }

  largest(count: number): Key[] {
    return bestOf([...this.keys()], this.of, count);
  }
}

/** The `count` items that score highest, best first. Ties keep their order. */
export function bestOf<Item>(items: readonly Item[], scoreOf: (item: Item) => number, count: number): Item[] {
  let kept: { item: Item; score: number }[] = [];
  const trim = (): typeof kept => kept.sort((left, right) => right.score - left.score).slice(0, count);
  let bar = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score <= bar && kept.length >= count) continue;
    // Trimming now and then raises the bar, so that most of a long list is never sorted.
    if (kept.push({ item, score }) < count * 2) continue;
    kept = trim();
    bar = kept.at(-1)?.score ?? Infinity;
  }
  return trim().map(({ item }) => item);
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function sumOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

/** 0 for no items. */
export function maxOf<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number {
  let max = 0;
  for (const item of items) max = Math.max(max, amountOf(item));
  return max;
}
