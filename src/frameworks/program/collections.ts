import type { Site } from '../names';

/** Lists by key. A key that nothing was added to has an empty list. */
export class Table<Item, Key = string> {
  private readonly lists = new Map<Key, Item[]>();

  static of<Item, Key = string>(items: Iterable<Item>, keysOf: (item: Item) => readonly Key[]): Table<Item, Key> {
    const table = new Table<Item, Key>();
    for (const item of items) for (const key of keysOf(item)) if (table.get(key).at(-1) !== item) table.add(key, item);
    return table;
  }

  get keys(): Iterable<Key> {
    return this.lists.keys();
  }

  add(key: Key, item: Item): void {
    const list = this.lists.get(key);
    if (list) list.push(item);
    else this.lists.set(key, [item]);
  }

  get(key: Key): readonly Item[] {
    return this.lists.get(key) ?? [];
  }
}

/** Computes once for each object, and keeps the result as long as the object lives. */
export function once<Owner extends object, Result>(compute: (owner: Owner) => Result): (owner: Owner) => Result {
  const results = new WeakMap<Owner, Result>();
  return (owner) => {
    if (!results.has(owner)) results.set(owner, compute(owner));
    return results.get(owner)!;
  };
}

/** The start and all that `next` leads to from there, nearest first. Cycles do no harm. */
export function closure<Item>(start: Item, next: (item: Item) => Iterable<Item>): Item[] {
  const items = new Set([start]);
  for (const item of items) for (const other of next(item)) items.add(other);
  return [...items];
}

/** The first site of each place. */
export function distinct<Item extends Site<unknown>>(sites: readonly Item[]): Item[] {
  const first = new Map<unknown, Item>();
  for (const site of sites) if (!first.has(site.place)) first.set(site.place, site);
  return [...first.values()];
}

/** The folder that holds a file's `src`. */
export function moduleOf(file: string): string {
  return file.slice(0, Math.max(0, `/${file}`.indexOf('/src/')));
}

/** Those in the module of `file` if there are any, and otherwise all. */
export function nearest<Item>(items: readonly Item[], file: string, fileOf: (item: Item) => string): readonly Item[] {
  if (items.length < 2) return items;
  const module = moduleOf(file);
  const near = items.filter((item) => moduleOf(fileOf(item)) === module);
  return near.length > 0 ? near : items;
}
