import { CulpritError } from '../protocol/errors';

/** About 8,000 tokens: an ordinary result fits whole, and an agent has room left to work. */
export const PAGE_CHARACTERS = 32_000;
const PAGES_KEPT = 50;
/** The lists at the top of a result are what was asked for, so they may be this much longer than those inside. */
const TOP_LEVEL_FACTOR = 4;
const CHARACTERS_PER_ITEM = 200;
/** No name, path or id is cut. */
const SHORTEST_CUT_TEXT = 1_000;

/** A list or a text, and how much of it a page shows. */
interface Cut {
  field: string;
  whole: unknown[] | string;
  shown: number;
}

/**
 * Keeps any result short enough for an agent to read. One that fits is left as it is. In a longer one the longest
 * lists and texts are cut, and `more` gives for each its field, how much is left, and a cursor for `next`.
 * The rest is remembered, so that all pages are of one state of the workspace and no work is repeated.
 */
export class Pager {
  private readonly cutsByPage = new Map<string, Cut[]>();

  /** The hint tells the agent where a cursor goes. */
  constructor(private readonly hint: string) {}

  first(result: object): object {
    if (fits(result)) return result;
    const id = crypto.randomUUID().slice(0, 8);
    let [fitting, tooLong] = [1, PAGE_CHARACTERS];
    while (tooLong - fitting > 1) {
      const limit = (fitting + tooLong) >> 1;
      if (fits(this.shortened(result, limit, id).page)) fitting = limit;
      else tooLong = limit;
    }
    const { page, cuts } = this.shortened(result, fitting, id);
    this.cutsByPage.set(id, cuts);
    for (const old of [...this.cutsByPage.keys()].slice(0, -PAGES_KEPT)) this.cutsByPage.delete(old);
    return page;
  }

  /** What follows in one list or text, as `{rest}`, which may be cut in its turn. */
  next(cursor: string): object {
    const [id = '', index] = cursor.split('.');
    const cut = this.cutsByPage.get(id)?.[Number(index)];
    if (!cut) throw new CulpritError('input', 'This cursor is unknown or too old. Repeat the call that gave it.');
    return this.first({ rest: cut.whole.slice(cut.shown) });
  }

  private shortened(result: object, limit: number, id: string): { page: object; cuts: Cut[] } {
    const cuts: Cut[] = [];
    const fields = Object.entries(result).map(([key, value]) => [
      key,
      shorten(value, key, limit * TOP_LEVEL_FACTOR, limit, cuts),
    ]);
    const more = cuts.map(({ field, whole, shown }, index) => ({
      field,
      remaining: whole.length - shown,
      unit: typeof whole === 'string' ? 'characters' : 'items',
      cursor: `${id}.${index}`,
    }));
    return { page: { ...Object.fromEntries(fields), more, hint: this.hint }, cuts };
  }
}

function fits(page: object): boolean {
  return JSON.stringify(page).length <= PAGE_CHARACTERS;
}

/** A copy with at most `limit` items in the value itself and `innerLimit` in each list inside. Adds to `cuts`. */
function shorten(value: unknown, field: string, limit: number, innerLimit: number, cuts: Cut[]): unknown {
  const inner = (part: unknown, path: string): unknown => shorten(part, field + path, innerLimit, innerLimit, cuts);
  if (typeof value === 'string') {
    const start = startOf(value, Math.max(SHORTEST_CUT_TEXT, limit * CHARACTERS_PER_ITEM));
    if (start !== value) cuts.push({ field, whole: value, shown: start.length });
    return start;
  }
  if (Array.isArray(value)) {
    if (value.length > limit) cuts.push({ field, whole: value, shown: limit });
    return value.slice(0, limit).map((item, index) => inner(item, `[${index}]`));
  }
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inner(part, `.${key}`)]));
}

/** Whole lines where there are any, and whole characters. */
function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  return start.slice(0, start.lastIndexOf('\n') + 1) || start;
}
