import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { termsOf } from '../../codebase/text/terms';
import type { Report } from '../../report/report';
import { bestOf, groupBy, memoizeWeakly, Tally } from '../collections';
import type { Scope } from '../scope';

const OTHER_SCRIPT = /(?!\p{sc=Latin})\p{L}/u;
const ENGLISH_WORD = /[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+/g;
const SMALL_ENGLISH_WORD = /\b(?:the|and|not|when|with|is|it|of|to|that|for)\b/gi;
/** `messages_de.properties`, `i18n/zh-CN.json`, `locales/fr/shop.json` and `values-pt-rBR/strings.xml`. */
const TRANSLATION =
  /[_/](?!en)[a-z]{2}(?:[_-]\w{2,4})?(?:\.\w+|\/[^/]+\.json)$|\/values-(?!en)(?:[a-z]{2}(?:-r\w+)?|b\+[^/]+)\//;
const MAX_CHARACTERS = 2000;
const WORDS_OF_A_TERM = 3;
/** Dice's coefficient, below which a term and a word only happen to meet. */
const LEAST_AGREEMENT = 0.2;

/** English words that say the same as some foreign text: a method's name for its comment, a message for its translation. */
type Gloss = readonly string[];

interface Translation {
  report: Report;
  /** For the term of each English word, the report's own term. */
  sources: ReadonlyMap<string, string>;
}

/** A report in another language, with the English words that the project itself has for its terms. */
export function inEnglish(report: Report, codebase: Codebase, scope: Scope): Translation {
  const prose = report.prose.slice(0, MAX_CHARACTERS);
  if (!isForeign(prose, codebase)) return { report, sources: new Map() };
  const [names, messages] = [namesOf(scope), messagesOf(codebase)];
  const wordsFor = (term: string): string[] => {
    const commented = OTHER_SCRIPT.test(term)
      ? placesWith(term, codebase).filter(({ ordinal }) => scope.methodMask[ordinal])
      : [];
    return [
      ...agreeing(commented.map(glossOfName), names),
      ...agreeing(messages.byTerm.get(term)?.map(({ gloss }) => gloss) ?? [], messages.counts),
    ];
  };
  const pairs = (text: string): { term: string; word: string }[] => [
    ...report.quotedStrings
      .filter((quoted) => text.includes(quoted))
      .flatMap((term) => messages.byText.get(term.toLowerCase())?.map((word) => ({ term, word })) ?? []),
    ...[...new Set(termsOf(text))].flatMap((term) => wordsFor(term).map((word) => ({ term, word }))),
  ];
  const [ofTitle, ofProse] = [pairs(report.title), pairs(prose)];
  const [title, all] = [ofTitle, ofProse].map((own) => own.map(({ word }) => word).join(' '));
  return {
    report: {
      ...report,
      title: `${report.title} ${title}`,
      prose: `${all}.\n${report.prose}`,
      text: `${all}\n${report.text}`,
    },
    sources: new Map(ofProse.toReversed().map(({ term, word }) => [termsOf(word)[0] ?? word, term])),
  };
}

function isForeign(prose: string, codebase: Codebase): boolean {
  const terms = [...new Set(termsOf(prose))].filter((term) => !/\d/.test(term));
  if ((prose.match(SMALL_ENGLISH_WORD)?.length ?? 0) * 10 > terms.length) return false;
  const text = codebase.fileField('text');
  const foreign = terms.filter((term) => OTHER_SCRIPT.test(term) || text.postings(term).documents.length === 0);
  return foreign.length * 3 > terms.length;
}

function placesWith(term: string, codebase: Codebase): IndexedMethod[] {
  const ordinals = (['doc', 'body'] as const).flatMap((field) =>
    Array.from(codebase.methodField(field).postings(term).documents),
  );
  return [...new Set(ordinals)].map((ordinal) => codebase.methods[ordinal]!);
}

/** The words that come with a term often, and seldom without it. */
function agreeing(glosses: Gloss[], overall: Tally<string>): string[] {
  const together = countsOf(glosses);
  const agreement = (word: string): number => (2 * together.of(word)) / (glosses.length + overall.of(word));
  return bestOf([...together.keys()], agreement, WORDS_OF_A_TERM).filter((word) => agreement(word) >= LEAST_AGREEMENT);
}

function countsOf(glosses: Gloss[]): Tally<string> {
  const counts = new Tally<string>();
  for (const gloss of glosses) for (const word of gloss) counts.add(word);
  return counts;
}

function glossOf(text: string): Gloss {
  return [...new Set(text.match(ENGLISH_WORD)?.map((word) => word.toLowerCase()))];
}

function glossOfName({ name }: IndexedMethod): Gloss {
  return glossOf(name);
}

const namesOf = memoizeWeakly(({ methods }: Scope) => countsOf(methods.map(glossOfName)));

const messagesOf = memoizeWeakly(({ application }: Codebase) => {
  const entries = [...groupBy(application.messages, ({ key }) => key)].map(([key, all]) => {
    const isEnglish = ({ file, text }: (typeof all)[number]): boolean =>
      !TRANSLATION.test(file) && !OTHER_SCRIPT.test(text);
    const gloss = glossOf(`${key.replace(/^R\.\w+\./, '')} ${all.find(isEnglish)?.text ?? ''}`);
    const translations = all.filter((message) => !isEnglish(message)).map(({ text }) => text);
    return { gloss, translations, terms: [...new Set(termsOf(translations.join('\n')))] };
  });
  const pairs = entries.flatMap(({ gloss, terms }) => terms.map((term) => ({ term, gloss })));
  const byText = new Map(
    entries.flatMap(({ gloss, translations }) =>
      translations.map((text) => [text.normalize('NFKC').toLowerCase(), gloss]),
    ),
  );
  return { byText, byTerm: groupBy(pairs, ({ term }) => term), counts: countsOf(entries.map(({ gloss }) => gloss)) };
});
