import { termsOf } from '../../codebase/text/terms';
import { memoize } from '../collections';

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu;
/** The same, at a third of the cost. */
const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;
/** Chinese and Japanese put no space between words, so a run of their characters is a clause and no spelling. */
const SPACED_WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}_])+/gu;

/** Cuts text into search terms in ways that the index does not: in order, in pairs, or an identifier whole. */
export class Words {
  private readonly termsOfWord = memoize(termsOf);

  /** One term for each word or part of an identifier, in order. */
  sequence(text: string): string[] {
    const terms: string[] = [];
    for (const word of text.match(/[^\t-~]/.test(text) ? WORD : ASCII_WORD) ?? []) {
      const [term] = this.termsOfWord(word);
      if (term) terms.push(term);
    }
    return terms;
  }

  /** The `sequence` of a name, which is asked for many times. */
  readonly ofName = memoize((name: string) => this.sequence(name));

  /** The term under which the index has the whole of an identifier. */
  whole(identifier: string): string | undefined {
    return this.termsOfWord(identifier)[0];
  }

  /** For each term of a text, the shortest word that gives it. */
  spellings(text: string): Map<string, string> {
    const spellings = new Map<string, string>();
    for (const word of new Set(text.match(SPACED_WORD))) {
      for (const term of this.termsOfWord(word)) {
        if (word.length < (spellings.get(term)?.length ?? Infinity)) spellings.set(term, word);
      }
    }
    return spellings;
  }
}

/**
 * Each term with the next `reach`, in alphabetical order, so that "header parser" meets `parseHeader`. With `members`,
 * only the pairs of two of those.
 */
export function pairsOf(terms: readonly string[], reach = 1, members?: ReadonlySet<string>): string[] {
  const pairs: string[] = [];
  for (let index = 1; index < terms.length; index++) {
    const term = terms[index]!;
    if (members && !members.has(term)) continue;
    for (let earlier = Math.max(0, index - reach); earlier < index; earlier++) {
      const before = terms[earlier]!;
      if (before === term || (members && !members.has(before))) continue;
      pairs.push(before < term ? `${before} ${term}` : `${term} ${before}`);
    }
  }
  return pairs;
}
