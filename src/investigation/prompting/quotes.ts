import type { CodeSegment } from '../tools/get-code-segment';
import type { Brief } from './consultant';

/** Shorter text, such as `return` or `}`, is found in any method and proves nothing. */
const SHORTEST_QUOTE = 7;

export interface Citation {
  methodId: string;
  lines: number[];
}

/**
 * Finds quoted lines in the real source, and counts each quote for or against the model.
 * The first quote that is found decides the method; of several methods that hold it, the last.
 */
export function checkQuotes(
  quotes: string[],
  segments: CodeSegment[],
  brief: Pick<Brief, 'onClaim'>,
): Citation | undefined {
  const citations = quotes.flatMap((quote) => {
    const text = quote.replace(/\/\/ <-.*$/gm, '');
    const wanted = compact(text);
    const search = (code: string): Citation | undefined =>
      segments.flatMap((segment) => findQuote(code, segment) ?? []).at(-1);
    // A quote may be cut short, or join lines that lie apart. Then its start has to do.
    const found = search(wanted) ?? search(compact(text.trim().split(/\n|\.\.\./)[0] ?? ''));
    const isAround = segments.some(({ surroundings = [] }) => compact(surroundings.join('')).includes(wanted));
    if (found || wanted.length >= SHORTEST_QUOTE) brief.onClaim(found !== undefined || isAround);
    return found ?? [];
  });
  const methodId = citations[0]?.methodId;
  if (methodId === undefined) return undefined;
  const lines = citations.filter((citation) => citation.methodId === methodId).flatMap(({ lines }) => lines);
  return { methodId, lines: [...new Set(lines)] };
}

/** Models change spacing and join lines when they copy, so the search ignores both. */
function findQuote(wanted: string, { method, lines }: CodeSegment): Citation | undefined {
  const texts = lines.map(({ text }) => compact(text));
  if (wanted.length < SHORTEST_QUOTE) {
    const whole = /\w/.test(wanted) ? lines[texts.indexOf(wanted)] : undefined;
    return whole && { methodId: method.id, lines: [whole.number] };
  }
  const start = texts.join('').indexOf(wanted);
  if (start < 0) return undefined;
  let end = 0;
  const covered = lines.filter((_, place) => {
    const lineStart = end;
    end += texts[place]?.length ?? 0;
    return end > start && lineStart < start + wanted.length;
  });
  return { methodId: method.id, lines: covered.map(({ number }) => number) };
}

function compact(code: string): string {
  return code.replace(/[\s`]+/g, '');
}
