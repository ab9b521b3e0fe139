import { termsOf } from '../../codebase/text/terms';
import type { Name, Report } from '../../report/report';
import { Tally } from '../collections';
import { REPORT_WORDS } from './report-words';
import { pairsOf, type Words } from './words';

/** Past these sizes a report only adds noise and time. */
const MAX_CHARACTERS = 40_000;
const MAX_TERMS = 400;
const OPENING_CHARACTERS = 400;
const PHRASE_CHARACTERS = 4000;

const REPORT_WORD_WEIGHT = 0.25;
const SHORTEST_STEM = 4;
const DIAGNOSING =
  /\b(because|cause[sd]?|reason|due to|problem is|issue is|culprit|fix|solution|should|instead|needs?)\b/i;

/** Search terms with their weights. */
export type Terms = ReadonlyMap<string, number>;

/** The parts of a report, each as a search. */
export interface Query {
  title: Terms;
  /** The title and the first sentences, where people say what is wrong. */
  opening: Terms;
  prose: Terms;
  code: Terms;
  /** Of exceptions and log lines. */
  messages: Terms;
  all: Terms;
  /** All of it, with the title and the opening counted again. */
  blend: Terms;
  /** Whole identifiers that the report's sentences name. */
  identifiers: Terms;
  /** Whole identifiers in its code samples and messages. */
  sampleIdentifiers: Terms;
  /** Neighbouring words run together, so that "lock file" finds `lockFile`. */
  compounds: Terms;
  /** Other forms of the opening's words that stemming does not join: `parser` for "parsing", `config` for "configuration". */
  variants: Terms;
  /** The sentences that say why it happens or what to change. */
  diagnosis: Terms;
  titlePairs: ReadonlySet<string>;
  prosePairs: ReadonlySet<string>;
}

export function queryOf(report: Report, words: Words): Query {
  const messages = [...report.traces, ...report.logLines].map(({ message }) => message ?? '');
  const opening = report.prose.slice(0, OPENING_CHARACTERS);
  const phrases = report.prose.slice(0, PHRASE_CHARACTERS);
  const isInSentence = ({ places }: Name): boolean => places.includes('title') || places.includes('prose');
  const identifiersOf = (names: Name[]): Terms =>
    weigh(names.flatMap(({ name, isPlainWord }) => (isPlainWord ? [] : (words.whole(name) ?? []))));
  const [title, lead, all] = [weighText(report.title), weighText(opening), weighText(report.text)];
  const blend = new Tally<string>();
  for (const [term, weight] of [...title, ...lead, ...all]) blend.add(term, weight);
  return {
    title,
    opening: lead,
    prose: weighText(report.prose),
    code: weighText(report.codeSamples.join('\n')),
    messages: weighText([...messages, ...report.quotedStrings].join('\n')),
    all,
    blend,
    identifiers: identifiersOf(report.names.filter(isInSentence)),
    sampleIdentifiers: identifiersOf(report.names.filter((name) => !isInSentence(name))),
    compounds: weigh(compoundsOf(`${report.title}.\n${phrases}`, words)),
    variants: variantsOf(weighText(`${report.title}\n${opening}`)),
    diagnosis: weighText(
      phrases
        .split(/(?<=[.!?])\s+|\n\n/)
        .filter((sentence) => DIAGNOSING.test(sentence))
        .join('\n'),
    ),
    titlePairs: new Set(pairsOf(words.sequence(report.title))),
    prosePairs: new Set(pairsOf(words.sequence(phrases))),
  };
}

export function weighText(text: string): Terms {
  return weigh(termsOf(text.slice(0, MAX_CHARACTERS)));
}

/** A term counts for more each time that it is repeated, but ever less so. */
function weigh(terms: string[]): Terms {
  const counts = new Tally<string>();
  for (const term of terms) counts.add(term);
  return new Map(
    counts
      .largest(MAX_TERMS)
      .map((term) => [term, (1 + Math.log(counts.of(term))) * (REPORT_WORDS.has(term) ? REPORT_WORD_WEIGHT : 1)]),
  );
}

function variantsOf(terms: Terms): Terms {
  const variants = new Tally<string>();
  for (const [term, weight] of terms) {
    const shortened = Array.from({ length: 4 }, (_, cut) => term.slice(0, -cut - 1));
    const lengthened = ['er', 'or', 'r', `${term.at(-1)}er`].map((ending) => term + ending);
    for (const variant of [...shortened, ...lengthened]) {
      if (variant.length >= SHORTEST_STEM && !terms.has(variant)) variants.raise(variant, weight);
    }
  }
  return variants;
}

function compoundsOf(text: string, words: Words): string[] {
  return (text.match(/[A-Za-z]+(?:[ -][A-Za-z]+)+/g) ?? []).flatMap((phrase) => {
    const parts = phrase.split(/[ -]/).map((word) => word[0]!.toUpperCase() + word.slice(1));
    const joined = parts.slice(1).map((part, index) => parts[index] + part);
    return joined.flatMap((compound) => (words.sequence(compound).length > 1 && words.whole(compound)) || []);
  });
}
