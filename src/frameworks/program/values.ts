import type { Annotation, NamedType, Value } from '../../facts/details';
import { simpleNameOf } from './members';

type Single = Exclude<Value, Value[]>;

/** An annotation's element takes one value or an array of them alike. */
export function itemsOf(value: Value | undefined): Single[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value.flatMap(itemsOf) : [value];
}

export function textsOf(value: Value | undefined): string[] {
  return itemsOf(value).filter((item) => typeof item === 'string');
}

export function textOf(value: Value | undefined): string | undefined {
  return textsOf(value)[0];
}

/** Texts, with `gap` for each part that is not known, such as a library's constant. */
export function sketchesOf(value: Value | undefined, gap: (name: string) => string): string[] {
  const sketch = (item: Single): string => {
    if (typeof item !== 'object') return String(item);
    if (item.kind === 'sum') return itemsOf(item.parts).map(sketch).join('');
    return gap(item.kind === 'name' ? simpleNameOf(item) : '');
  };
  return itemsOf(value).map(sketch);
}

/** Texts, and the last segments of names: `GET` for `RequestMethod.GET`. */
export function wordsOf(value: Value | undefined): string[] {
  return sketchesOf(value, (name) => name).filter(Boolean);
}

export function classesOf(value: Value | undefined): NamedType[] {
  return itemsOf(value).flatMap((item) => (typeof item === 'object' && item.kind === 'class' ? item.type : []));
}

export function annotationsOf(value: Value | undefined): Annotation[] {
  return itemsOf(value).flatMap((item) =>
    typeof item === 'object' && item.kind === 'annotation' ? item.annotation : [],
  );
}

/** An annotation and those in its arguments, at any depth. */
export function annotationsWithin(annotation: Annotation): Annotation[] {
  return [annotation, ...Object.values(annotation.arguments).flatMap(annotationsOf).flatMap(annotationsWithin)];
}
