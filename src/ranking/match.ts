import { MATCH_WARNINGS } from '../protocol/match-warnings';
import type { IndexedMethod } from '../codebase/codebase';
import type { Investigation } from '../protocol/investigation';
import type { Clues } from './clues';
import { sumOf } from './collections';
import { warningsOfOtherLanguages } from './evidence/unsearched-files';
import type { Measurement } from './measure';
import { REPORT_WORDS } from './text/report-words';

export type Match = Investigation['match'];

/** Below this share of the report's words in the code, the report is about something else. */
const FAIR_SHARE_OF_WORDS = 0.5;
const LEAST_SHARE_OF_WORDS = 0.2;
/** Below this chance that the fault is among the first ten, they are guesses. */
const FAIR_CHANCE = 0.5;
const HIGH_CHANCE = 0.7;
const ANCHORING_LOG_ODDS = 1;

const ONLY_TESTS = 'This workspace has no methods outside its test code. Include tests to rank those.';

export function warningsOf({ evidence, scope, codebase }: Clues, match: Match): string[] {
  const hasOnlyTests = scope.methods.length === 0 && codebase.methods.length > 0;
  const unread = match === 'good' ? [] : warningsOfOtherLanguages(codebase);
  return [...evidence.warnings, ...(hasOnlyTests ? [ONLY_TESTS] : MATCH_WARNINGS[match]), ...unread];
}

/** How often the shortlist holds a faulty method. Where the scores themselves show the doubt, it is not counted twice. */
export function chanceOfShortlist(match: Match, chanceOfFirstTen: number): number {
  return match === 'weak' && chanceOfFirstTen >= FAIR_CHANCE ? 0.5 : 0.94;
}

/** Whether the report is about this workspace at all. Scores cannot tell, since some method always comes first. */
export function judgeMatch(
  { leads: clues, readings }: Measurement,
  firstTen: IndexedMethod[],
  chanceOfFirstTen: number,
): Match {
  const { evidence, query, scope, fileSearch } = clues;
  if (scope.methods.length === 0) return 'none';
  const isAnchored =
    readings.some(
      ({ bearing, logOdds }) =>
        bearing === 'direct' && firstTen.some((method) => (logOdds?.(method) ?? 0) >= ANCHORING_LOG_ODDS),
    ) ||
    evidence.frames.length + evidence.links.length + evidence.nullReturners.length + evidence.messages.length > 0 ||
    evidence.namedTypes.some(({ isPlainWord }) => !isPlainWord) ||
    evidence.namedMethods.some(({ how }) => how !== 'word' && how !== 'call');
  if (isAnchored) return chanceOfFirstTen < FAIR_CHANCE ? 'weak' : 'good';

  // The names in another project's frames are no sign of this one, though many of their words are bound to occur here.
  const terms = evidence.isFromAnotherProject ? query.prose : query.all;
  const known = sumOf(terms.keys(), (term) => (fileSearch('text').postings(term).frequency > 0 ? 1 : 0));
  const share = known / (terms.size || 1);
  if (evidence.isFromAnotherProject) return share < FAIR_SHARE_OF_WORDS ? 'none' : 'weak';
  if (known === 0 || (known === 1 && share < LEAST_SHARE_OF_WORDS)) return 'none';
  if (evidence.isUnrouted) return 'weak';
  const neededChance = speaksOfNames(clues) ? FAIR_CHANCE : HIGH_CHANCE;
  return share < LEAST_SHARE_OF_WORDS || chanceOfFirstTen < neededChance ? 'weak' : 'good';
}

/** The comments of a large project hold most everyday words, so only its names tell whether a report is about it. */
function speaksOfNames({ query, methodSearch, fileSearch }: Clues): boolean {
  const terms = [...query.opening.keys()].filter((term) => !REPORT_WORDS.has(term));
  const fields = [methodSearch('name'), fileSearch('typeNames')];
  const named = terms.filter((term) => fields.some((field) => field.postings(term).frequency > 0));
  return named.length > terms.length * FAIR_SHARE_OF_WORDS;
}
