import { stemmer } from 'stemmer';
import { STOP_WORDS } from './stop-words';

const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}`;
const WORD = new RegExp(String.raw`([${UNSPACED_SCRIPTS}]+)|(?:(?![${UNSPACED_SCRIPTS}])[\p{L}\p{M}\p{N}_])+`, 'gu');
/** An acronym with a plural `s`, an acronym, a word, or a number: `parseHTTPURLs2` has all four. */
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?![\p{Ll}\p{M}])|\p{Lu}?[^\p{Lu}\p{N}_]+|\p{N}+/gu;
const PLAIN_WORD = /^\w+$/;
const PLAIN_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;

/** Longer words are encoded data, which nobody searches for. */
const MAX_WORD_LENGTH = 100;
const MAX_REMEMBERED_STEMS = 100_000;
const stems = new Map<string, string>();

/** The search terms of prose or code, in order: identifiers whole and split, lower case, stemmed, without stop words. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  // The index asks about one word at a time, and plain ones need none of the slower Unicode rules.
  if (PLAIN_WORD.test(text)) {
    addIdentifier(text, PLAIN_PART, terms);
    return terms;
  }
  for (const [word, unspaced] of text.normalize().matchAll(WORD)) {
    if (unspaced) addCharacterPairs(unspaced, terms);
    else addIdentifier(word, PART, terms);
  }
  return terms;
}

function addIdentifier(identifier: string, partPattern: RegExp, terms: string[]): void {
  if (identifier.length > MAX_WORD_LENGTH) return;
  const parts = identifier.match(partPattern) ?? [];
  // The whole is joined from its parts, so that `MAX_SIZE` and `maxSize` are one term.
  if (parts.length > 1) addWord(parts.join(''), stemmer, terms);
  for (const part of parts) addWord(part, rememberedStem, terms);
}

function addWord(written: string, stem: (word: string) => string, terms: string[]): void {
  const word = written.toLowerCase();
  if (word.length > 1 && !STOP_WORDS.has(word)) terms.push(stem(word));
}

/** Scripts that put no space between words are searched by overlapping pairs of characters. */
function addCharacterPairs(run: string, terms: string[]): void {
  const characters = [...run];
  if (characters.length === 1) terms.push(run);
  for (let index = 1; index < characters.length; index++) terms.push(characters[index - 1]! + characters[index]!);
}

/** Parts recur in many identifiers, and stemming is slow. */
function rememberedStem(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
    stems.set(word, (stem = stemmer(word)));
  }
  return stem;
}
