/** A file or a folder that has a new path. */
export interface FileMove {
  from: string;
  to: string;
}

/** The fields whose text is someone's words, even where it reads like a path. */
const QUOTED_FIELDS = new Set(['report', 'title', 'text', 'reasoning', 'message', 'reasons', 'keyTerms', 'question']);

/**
 * Any JSON value, with its files and its methods' ids under their new paths. It goes by the look of a string, so that a
 * new field needs no change here. A value in which nothing moved is returned itself.
 */
export function withMovedFiles<Value>(value: Value, moves: readonly FileMove[]): Value {
  if (typeof value === 'string') return movedPath(value, moves) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const before = Object.entries(value);
  const isList = Array.isArray(value);
  const after = before.map(([key, part]): [string, unknown] => [
    // A key is a path only in a table by id. A folder may well be named like a field.
    key.includes('#') ? movedPath(key, moves) : key,
    QUOTED_FIELDS.has(key) ? part : withMovedFiles(part, moves),
  ]);
  if (after.every(([key, part], index) => key === before[index]?.[0] && part === before[index][1])) return value;
  return (isList ? after.map(([, part]) => part) : Object.fromEntries(after)) as Value;
}

/** A folder's bare name is never a place, and might be a word such as `model`. Every indexed file has an ending. */
function movedPath(text: string, moves: readonly FileMove[]): string {
  const move = moves.find(
    ({ from }) => text.startsWith(`${from}/`) || text.startsWith(`${from}#`) || (text === from && from.includes('.')),
  );
  return move ? move.to + text.slice(move.from.length) : text;
}
