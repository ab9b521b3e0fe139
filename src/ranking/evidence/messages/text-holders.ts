import type { Codebase, IndexedMethod } from '../../../codebase/codebase';
import { termsOf } from '../../../codebase/text/terms';
import type { Passage } from './passages';

const MAX_CANDIDATES = { printed: 250, written: 200 };

/** The methods worth comparing with the report word by word: those whose literals share its rarest terms. */
export function likelyHolders(passages: Passage[], codebase: Codebase): IndexedMethod[] {
  const written = passages.filter(({ place }) => place === 'prose' || place === 'code');
  const printed = passages.filter(({ place }) => place !== 'prose' && place !== 'code');
  const ordinals = [
    ...bestByLiterals(printed, MAX_CANDIDATES.printed, codebase),
    ...bestByLiterals(written, MAX_CANDIDATES.written, codebase),
  ];
  return [...new Set(ordinals)].flatMap((ordinal) => codebase.methods[ordinal] ?? []);
}

function bestByLiterals(passages: Passage[], limit: number, codebase: Codebase): number[] {
  const field = codebase.methodField('literals');
  const scores = new Float32Array(codebase.methods.length);
  const touched: number[] = [];
  for (const term of new Set(termsOf(passages.map(({ text }) => text).join('\n')))) {
    const { documents } = field.postings(term);
    const rarity = Math.log(1 + scores.length / documents.length);
    for (let index = 0; index < documents.length; index++) {
      const ordinal = documents[index] as number;
      if (scores[ordinal] === 0) touched.push(ordinal);
      scores[ordinal] = (scores[ordinal] ?? 0) + rarity;
    }
  }
  for (const ordinal of touched) {
    // Tests and tables hold a great deal of text, and would crowd out the method with the one right message.
    const isTest = codebase.files[codebase.methods[ordinal]?.fileOrdinal ?? 0]?.isTest;
    scores[ordinal] = (scores[ordinal] ?? 0) / ((isTest ? 2 : 1) * Math.log(4 + (field.lengths[ordinal] ?? 0)));
  }
  const threshold =
    Float32Array.from(touched, (ordinal) => scores[ordinal] ?? 0)
      .sort()
      .at(-limit) ?? 0;
  return touched.filter((ordinal) => (scores[ordinal] ?? 0) >= threshold).slice(0, limit * 2);
}
