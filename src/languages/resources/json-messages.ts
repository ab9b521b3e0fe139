import { jsonrepair } from 'jsonrepair';
import type { Resource } from './resource';

const MAX_DEPTH = 10;

/** The translations of a front end. They are evidence only, so a broken file is passed over and lines are not kept. */
export function readJsonMessages(resource: Resource): void {
  const add = (value: unknown, path: string[]): void => {
    if (typeof value === 'string' && path.length > 0) resource.addEntry('message', path.join('.'), 0, undefined, value);
    else if (value && typeof value === 'object' && path.length < MAX_DEPTH) {
      for (const [key, inner] of Object.entries(value)) add(inner, [...path, key]);
    }
  };
  add(parsed(resource.text), []);
}

/** Many loaders take comments and a comma after the last entry. */
function parsed(text: string, isAsSaved = true): unknown {
  try {
    return JSON.parse(isAsSaved ? text : jsonrepair(text));
  } catch {
    return isAsSaved ? parsed(text, false) : undefined;
  }
}
