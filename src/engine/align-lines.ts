import { diffArrays } from 'diff';

/** The share of its words that an edited line must keep to count as the same statement. */
const LEAST_SHARE_KEPT = 0.5;
/** A stretch with more pairs of changed lines than this was rewritten, not edited. */
const MOST_PAIRS = 40_000;
const WORD = /[\p{L}\p{N}_$]+/gu;
const COMMENT = /^(\/[/*]|\*|#|--|<!--)/;

interface Line {
  index: number;
  /** Without spacing, which formatters change. */
  text: string;
  words: string[];
}

/** For each line of `before`, the index in `after` of the line on which its statement starts now, if it is still there. */
export function alignLines(before: readonly string[], after: readonly string[]): (number | undefined)[] {
  const [old, now] = [before.map(toLine), after.map(toLine)];
  const aligned = new Map<Line, Line>();
  const stretches = [{ removed: [] as Line[], added: [] as Line[] }];
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(old, now, { comparator: (a, b) => a.text === b.text })) {
    const oldPart = added ? [] : old.slice(oldAt, (oldAt += count));
    const nowPart = removed ? [] : now.slice(nowAt, (nowAt += count));
    if (added || removed) {
      stretches.at(-1)!.removed.push(...oldPart);
      stretches.at(-1)!.added.push(...nowPart);
    } else {
      oldPart.forEach((line, offset) => aligned.set(line, nowPart[offset]!));
      stretches.push({ removed: [], added: [] });
    }
  }

  const taken = new Set<Line>();
  const pair = (line: Line, other: Line): void => void (aligned.set(line, other), taken.add(other));
  const allAdded = stretches.flatMap(({ added }) => added);
  for (const line of stretches.flatMap(({ removed }) => removed)) {
    const moved = allAdded.find((other) => other.text === line.text && !taken.has(other));
    if (moved && line.words.length > 0) pair(line, moved);
  }
  for (const { removed, added } of stretches) {
    for (const { line, other } of likelyEdits(removed, added)) {
      // Lines that were joined share one.
      if (!aligned.has(line) && (!taken.has(other) || other.text.includes(line.text))) pair(line, other);
    }
  }
  return old.map((line) => aligned.get(line)?.index);
}

function toLine(text: string, index: number): Line {
  return { index, text: text.replace(/\s+/g, ''), words: text.match(WORD) ?? [] };
}

/** Best first. */
function likelyEdits(removed: Line[], added: Line[]): { line: Line; other: Line }[] {
  if (removed.length * added.length > MOST_PAIRS) return [];
  return removed
    .flatMap((line) => added.map((other) => ({ line, other, share: shareKept(line, other) })))
    .filter(({ share }) => share >= LEAST_SHARE_KEPT)
    .sort((a, b) => b.share - a.share);
}

function shareKept(line: Line, other: Line): number {
  if (line.words.length === 0 || other.words.length === 0) return 0;
  if (COMMENT.test(line.text) !== COMMENT.test(other.text)) return 0;
  const isWrapped = line.text.startsWith(other.text);
  return isWrapped ? 1 : line.words.filter((word) => other.words.includes(word)).length / line.words.length;
}
