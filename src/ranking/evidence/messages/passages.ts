import type { Report } from '../../../report/report';
import type { MessageMatch } from '../evidence';

/** A stretch of the report in which a message may stand. */
export interface Passage {
  place: MessageMatch['place'];
  text: string;
  /** Its words in lower case, with a space before and after each. */
  words: string;
}

const WORD = /[\u3040-\ud7ff]|[\w\u00c0-\u1fff]+/g;
const MAX_PASSAGE_LENGTH = 2000;
/** What is searched of each place, after repeats are gone. It bounds the work on a long log. */
const MAX_PLACE_LENGTH = 24_000;

/** Punctuation and case do not survive wrapping and retyping, so messages are compared by their words. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** The part of a passage's text from one offset in its `words` to another. */
export function excerptOf({ text, words }: Passage, start: number, end: number): string {
  const spans = [...text.matchAll(WORD)];
  const wordsBefore = (offset: number): number => words.slice(0, offset).split(' ').length - 1;
  const [first, last] = [spans[wordsBefore(start)], spans[wordsBefore(end) - 2]];
  return text.slice(first?.index, last && last.index + last[0].length);
}

export function passagesOf(report: Report): Passage[] {
  const messagesOf = (isRoot: boolean): string[] =>
    report.traces.flatMap(({ role, message }) => ((role === 'root') === isRoot && message) || []);
  const isSerious = (level = ''): number => Number(/^[WESF]/.test(level) && !level.startsWith('FINE'));
  const logs = report.logLines.toSorted((a, b) => isSerious(b.level) - isSerious(a.level));
  const texts: [Passage['place'], string[]][] = [
    ['root', messagesOf(true)],
    ['exception', messagesOf(false)],
    ['log', logs.map(({ message }) => message)],
    ['prose', [report.prose]],
    ['code', report.codeSamples],
  ];
  return texts.flatMap(([place, all]) =>
    distinctParts(all).map((text) => ({ place, text, words: ` ${wordsOf(text).join(' ')} ` })),
  );
}

function distinctParts(texts: string[]): string[] {
  const parts = new Map<string, string>();
  let length = 0;
  for (const text of texts) {
    for (let start = 0; start < text.length && length < MAX_PLACE_LENGTH; start += MAX_PASSAGE_LENGTH) {
      const part = text.slice(start, start + MAX_PASSAGE_LENGTH).replace(/\s+/g, ' ');
      const shape = part.replace(/\d+/g, '0');
      if (parts.has(shape)) continue;
      parts.set(shape, part);
      length += part.length;
    }
  }
  return [...parts.values()];
}
