import { memoizeWeakly } from '../../collections';
import { wordsOf, type Passage } from './passages';

/** A stretch of a passage that one statement's text accounts for. */
export interface Phrase {
  passage: Passage;
  /** Offsets in the passage's `words`. */
  start: number;
  end: number;
  /** The fixed words that matched, without what was filled in between them. */
  words: string;
  line: number;
}

/** A run of fixed words in a literal. */
interface Piece {
  words: string[];
  spaced: string;
  line: number;
  /** It was cut from a longer run, so that a truncated or reworded message can still match. */
  isPart: boolean;
  /** Its literal is a key, a path or a single word rather than a part of a sentence. */
  isName: boolean;
}

const PLACEHOLDER = /[$#]?\{[^{}]{0,40}\}|%(?:\d{1,2}\$)?[-#+0,(]{0,3}\d{0,3}(?:\.\d{1,2})?[a-zA-Z]/;
/** The name of a setting or an option: `cart.max-items`, `maxItems`, `MAX_ITEMS`. */
const KEY = /(?<![\w./-])\w[\w./-]{6,200}\w(?![\w(])/g;
const NOT_A_KEY = /^(?:[A-Z]?[a-z]+|[A-Z][a-z]\w+|javax?\..+|[\d./-]+)$/;
const WORDS_IN_A_PART = 5;
const MIN_PHRASE_LENGTH = 5;
const IDEOGRAPHS = /^[\u4e00-\u9fff ]+$/;
/** Two words of Chinese, and many a whole message. */
const TELLING_IDEOGRAPHS = 4;
const MAX_PIECES = 400;
const MAX_PASSAGES_OF_A_PIECE = 12;
const MAX_FILLED_IN_LENGTH = 160;
const MAX_LINES_BETWEEN_PIECES = 2;

/** Finds literals, format strings and concatenated pieces of text in a report's passages. */
export class PhraseFinder {
  private readonly passagesByWord = new Map<string, Passage[]>();
  private readonly quoted: Set<string>;
  private readonly keys: Set<string>;

  constructor(passages: Passage[], quotedStrings: string[]) {
    for (const passage of passages) {
      for (const word of new Set(passage.words.split(' '))) {
        const holders = this.passagesByWord.get(word) ?? [];
        holders.push(passage);
        this.passagesByWord.set(word, holders);
      }
    }
    const keys = passages.flatMap(({ text }) => text.match(KEY) ?? []).filter((key) => !NOT_A_KEY.test(key));
    this.keys = new Set(keys.map((key) => wordsOf(key).join(' ')));
    this.quoted = new Set(quotedStrings.slice(0, 2000).map((text) => wordsOf(text).join(' ')));
  }

  hasWord(word: string): boolean {
    return this.passagesByWord.has(word);
  }

  /** The longest phrase that these literals, taken in order, account for. */
  longest(literals: readonly { text: string; line: number }[]): Phrase | undefined {
    const pieces = piecesOfAll(literals);
    let best: Phrase | undefined;
    pieces.forEach((piece, index) => {
      for (const passage of this.passagesThatMayHold(piece)) {
        const phrase = this.phraseFrom(pieces, index, passage);
        if (phrase && phrase.words.length > (best?.words.length ?? 0)) best = phrase;
      }
    });
    return best;
  }

  private passagesThatMayHold({ words }: Piece): Passage[] {
    const holders = words.map((word) => this.passagesByWord.get(word) ?? []);
    return holders.reduce((a, b) => (b.length < a.length ? b : a)).slice(0, MAX_PASSAGES_OF_A_PIECE);
  }

  private phraseFrom(pieces: Piece[], first: number, passage: Passage): Phrase | undefined {
    let last = pieces[first] as Piece;
    const { line, isPart } = last;
    const start = passage.words.indexOf(last.spaced);
    if (start < 0) return undefined;
    let end = start + last.spaced.length;
    if (last.isName) {
      const words = last.words.join(' ');
      const standsAlone = this.keys.has(words) || this.quoted.has(words) || passage.words === last.spaced;
      return standsAlone && words.length >= MIN_PHRASE_LENGTH ? { passage, start, end, line, words } : undefined;
    }
    const words = [...last.words];
    let longestRun = words.length;
    for (const piece of pieces.slice(first + 1, first + 20)) {
      if (piece.line - last.line > MAX_LINES_BETWEEN_PIECES) break;
      const gap = passage.words.slice(end - 1, end + MAX_FILLED_IN_LENGTH + piece.spaced.length).indexOf(piece.spaced);
      if (gap < 0 || (piece.isName && piece.line > last.line)) break;
      end += gap - 1 + piece.spaced.length;
      words.push(...piece.words);
      longestRun = Math.max(longestRun, piece.words.length);
      last = piece;
    }
    const phrase = { passage, start, end, line, words: words.join(' ') };
    const isFragment = isPart && words.length === longestRun && !isPrinted(passage) && phrase.words.length < 30;
    return !isFragment && this.isMoreThanChance(phrase, words.length, longestRun) ? phrase : undefined;
  }

  /** People's own sentences share a word or two with many literals; a printed message rarely does by chance. */
  private isMoreThanChance({ passage, words }: Phrase, wordCount: number, longestRun: number): boolean {
    if (words.length < MIN_PHRASE_LENGTH) return false;
    if (this.quoted.has(words) || passage.words === ` ${words} `) return true;
    if (wordCount >= TELLING_IDEOGRAPHS && IDEOGRAPHS.test(words)) return true;
    if (wordCount === 1) return isPrinted(passage) && words.length >= 12;
    if (isPrinted(passage)) return words.length >= 8;
    return words.length >= 12 && (longestRun >= 3 || (longestRun === 2 && (wordCount >= 4 || words.length >= 18)));
  }
}

function isPrinted({ place }: Passage): boolean {
  return place !== 'prose' && place !== 'code';
}

/** A method's literals outlive a report, and the same methods come up for many. */
const piecesOfAll = memoizeWeakly((literals: readonly { text: string; line: number }[]) => {
  const pieces: Piece[] = [];
  for (const literal of literals.slice(0, MAX_PIECES)) {
    if (pieces.push(...piecesOf(literal)) >= MAX_PIECES) break;
  }
  return pieces.slice(0, MAX_PIECES);
});

function piecesOf({ text, line }: { text: string; line: number }): Piece[] {
  const isName = !/[\s\u3040-\ud7ff]/.test(text);
  return text
    .slice(0, 2000)
    .split(PLACEHOLDER)
    .flatMap((run) => {
      const all = wordsOf(run);
      const count = Math.max(isName ? 0 : Math.floor(all.length / WORDS_IN_A_PART), Math.min(all.length, 1));
      return Array.from({ length: count }, (_, index) => {
        const words = all.slice(
          index * WORDS_IN_A_PART,
          index === count - 1 ? undefined : (index + 1) * WORDS_IN_A_PART,
        );
        return { words, spaced: ` ${words.join(' ')} `, line, isPart: count > 1, isName };
      });
    });
}
