import { z } from 'zod';
import { throwIfCancelled } from '../../model/fault';
import { estimateTokens } from '../../model/tokens';
import type { Candidate } from '../../protocol/investigation';
import { leadersOf } from '../../weighing/rank';
import { bestLines } from '../prompting/code-excerpt';
import type { Consultant, Consultation } from '../prompting/consultant';
import { divideRoom, shorten } from '../prompting/excerpt';
import { fewestPages } from '../prompting/pages';
import { numbersField } from '../prompting/reply-fields';
import { competenceFor, consultantFor, mapLimits, type Run, runs, type StageResult } from '../run';
import type { CodeSegment } from '../tools/get-code-segment';
import { CANDIDATE_COUNT, SHORTLIST_LENGTH } from '../tools/retrieve-candidates';

interface Entry {
  id: string;
  label: string;
  /** Its best-matching lines. */
  code: string;
}

const MAX_OUTPUT_TOKENS = 190;
/** With more pages than places on the shortlist, some pages' first picks would be lost. */
const MOST_PAGES = SHORTLIST_LENGTH;
/** A page is split rather than show less code than this for each method, on average. */
const LEAST_CODE_TOKENS = 8;
/** The fault is most often among the first candidates, so they show two lines and the others one. */
const LEADING_CANDIDATES = 20;
const CODE_TOKENS = { leading: 40, other: 18 };
/** What the filter may take of the remaining budget when the hypotheses are still to come. */
const SHARE = { calls: 0.7, promptTokens: 0.7, outputTokens: 0.5 };
/** The retrieval order's vote, beside that of a fully trusted model. Its first few always reach the shortlist. */
const RETRIEVAL_VOTE = 0.6;

/** Asks which candidates could cause the symptom, and fuses the answer with the retrieval order. */
export async function filter(run: Run): Promise<StageResult> {
  const competence = await competenceFor('filter', run);
  const { remaining } = run.budget;
  const share = mapLimits((resource) => Math.max(1, remaining[resource] * SHARE[resource]));
  const consultant = consultantFor(
    run,
    run.models.small,
    runs('hypothesize', run) ? run.budget.share(share) : run.budget,
  );
  const offered = leadersOf(run.journal.current, CANDIDATE_COUNT);
  const segments = await Promise.all(offered.map((method) => run.code.getCodeSegment(method)));
  const pages = paginate(
    segments.map((segment, place) => entryOf(segment, place < LEADING_CANDIDATES)),
    consultant,
  );
  const seen = pages.flat().length;
  if (seen < offered.length) {
    run.journal.warn(
      `The model had room to read ${seen} of ${offered.length} candidates. Raise the budget or the context.`,
    );
  }

  const picksByPage: string[][] = [];
  let fault: unknown;
  for (const [place, page] of pages.entries()) {
    try {
      picksByPage.push(await pickFrom(page, pages.length - place, consultant));
    } catch (error) {
      throwIfCancelled(run.context.signal);
      fault = error;
      break;
    }
  }
  if (picksByPage.length === 0) return { fault };
  const methodIds = interleaved(picksByPage, offered).slice(0, SHORTLIST_LENGTH);
  run.journal.write({ picks: { methodIds, competence }, shortlist: fuse(offered, methodIds, competence) });
  return { fault };
}

export function entryOf(segment: CodeSegment, isLeading: boolean): Entry {
  const code = bestLines(segment, isLeading ? 2 : 1).join(' ... ');
  return {
    id: segment.method.id,
    label: segment.label,
    code: shorten(code, isLeading ? CODE_TOKENS.leading : CODE_TOKENS.other),
  };
}

/** The fewest pages that hold the entries. If the budget cannot pay for them, the last entries are dropped. */
function paginate(entries: Entry[], consultant: Consultant): Entry[][] {
  const { calls, outputTokens } = consultant.budget.remaining;
  const mostPages = Math.max(1, Math.min(MOST_PAGES, calls, Math.floor(outputTokens / MAX_OUTPUT_TOKENS)));
  const fitsContext = (page: Entry[]): boolean =>
    consultant.contextRoom(consultationOn(page)) >= page.length * LEAST_CODE_TOKENS;
  for (let count = entries.length; ; count -= SHORTLIST_LENGTH) {
    const pages = fewestPages(entries.slice(0, count), fitsContext, mostPages);
    const fits = pages.every((page) => consultant.room(consultationOn(page), pages.length) >= 0);
    if (fits || count <= SHORTLIST_LENGTH) return pages;
  }
}

function consultationOn(page: Entry[], code: string[] = []): Consultation {
  const lines = page.map(({ label }, place) => `${place + 1}. ${label} | ${code[place] ?? ''}`);
  return { task: 'filter', values: { candidates: lines.join('\n') }, maxOutputTokens: MAX_OUTPUT_TOKENS };
}

export async function pickFrom(page: Entry[], pagesLeft: number, consultant: Consultant): Promise<string[]> {
  const needs = page.map(({ code }) => ({ tokens: estimateTokens(code), weight: 1 }));
  const parts = divideRoom(consultant.room(consultationOn(page), pagesLeft), needs);
  const code = page.map((entry, place) => shorten(entry.code, parts[place] ?? 0));
  const exists = (number: number): boolean => number >= 1 && number <= page.length;
  const { picks } = await consultant.ask(
    consultationOn(page, code),
    z.object({
      reasoning: z.string().max(450),
      picks: numbersField(page.length, SHORTLIST_LENGTH).refine(
        (numbers) => numbers.length === 0 || numbers.some(exists),
        'none of these numbers is in the list',
      ),
    }),
  );
  return consultant.chosen(picks, page).map(({ id }) => id);
}

/** Every page's first pick, then every page's second. The retrieval order decides among equals. */
function interleaved(picksByPage: string[][], offered: Candidate[]): string[] {
  const places = new Map(picksByPage.flatMap((picks) => picks.map((id, place) => [id, place] as const)));
  const picked = offered.map(({ id }) => id).filter((id) => places.has(id));
  return picked.sort((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
}

/** Reciprocal rank fusion, in which the model's vote is its competence. */
function fuse(offered: Candidate[], picks: string[], competence: number): string[] {
  return offered
    .map(({ id }, place) => ({
      id,
      votes: RETRIEVAL_VOTE / (place + 2) + (picks.includes(id) ? competence / (picks.indexOf(id) + 2) : 0),
    }))
    .sort((a, b) => b.votes - a.votes)
    .slice(0, SHORTLIST_LENGTH)
    .map(({ id }) => id);
}
