import { z } from 'zod';
import type { Judgement, Scratchpad } from '../exploring/click2cause';
import { withChain } from '../prompting/chain-excerpt';
import type { Consultant } from '../prompting/consultant';
import { shorten } from '../prompting/excerpt';
import { checkQuotes } from '../prompting/quotes';
import {
  JUDGEMENT_TOKENS,
  leadsField,
  NO_REASON,
  percentField,
  quotesField,
  reasoningField,
} from '../prompting/reply-fields';
import type { Run } from '../run';
import type { OfferedLead } from '../tools/find-leads';

/** A claim that points at no real line stays below the threshold that ends a search. */
export const MOST_WITHOUT_QUOTE = 0.8;

const NOTES_TOKENS = 240;

/** Judges the last method on a walk's scratchpad. */
export async function judgeStep(
  { hypothesis, scratchpad, leads }: { hypothesis: string; scratchpad: Scratchpad; leads: OfferedLead[] },
  consultant: Consultant,
  run: Run,
): Promise<Judgement<OfferedLead>> {
  const steps = scratchpad.map(({ method, via, detail, atLine }, place) => ({
    method,
    via,
    detail,
    focus: [atLine ?? [], scratchpad[place + 1]?.fromLine ?? []].flat(),
    isMain: place === scratchpad.length - 1,
  }));
  const notes = scratchpad.flatMap(({ reasoning }, place) =>
    reasoning ? [`Step ${place + 1}: ${shorten(reasoning, NOTES_TOKENS / scratchpad.length)}`] : [],
  );
  const { consultation, segments, listed } = await withChain(
    { task: 'explore', values: { notes: notes.join('\n') }, maxOutputTokens: JUDGEMENT_TOKENS },
    { hypothesis, steps, leads },
    consultant,
    run,
  );
  const reply = await consultant.ask(
    consultation,
    z.object({
      reasoning: reasoningField,
      faultyLines: quotesField,
      score: percentField,
      open: leadsField(listed.length),
    }),
  );
  const blame = checkQuotes(reply.faultyLines, segments, consultant.brief);
  return {
    confidence: Math.min(reply.score / 100, blame ? 1 : MOST_WITHOUT_QUOTE),
    reasoning: reply.reasoning.trim() || NO_REASON,
    blame,
    next: consultant.chosen(reply.open, listed),
  };
}
