import type { ExploredStep, Finding, Investigation } from '../../protocol/investigation';
import { viaPhrase } from '../../protocol/edge-kinds';
import type { Method, Via } from '../../protocol/method';
import type { Run } from '../run';
import type { CodeSegment } from '../tools/get-code-segment';
import { type OfferedLead, listLeads } from '../tools/find-leads';
import { type Gap, showMethods } from './code-excerpt';
import type { Consultant, Consultation } from './consultant';
import { shorten } from './excerpt';

export interface ShownStep {
  method: Method;
  via?: Via;
  detail?: string;
  /** The lines that must be shown. */
  focus: number[];
  /** Whether this is the method under judgement, which gets most of the room. */
  isMain: boolean;
}

const REACHED: Partial<Record<Via, string>> = {
  call: 'called by the step before',
  caller: 'calls the step before',
  override: 'linked to the step before by overriding',
  field: 'writes a field that the step before reads',
  search: 'found by a search',
};
/** With less than `least` a verdict would be a guess, so the call is refused instead. */
export const CODE_TOKENS = { least: 150, main: 3000, other: 350 };
export const MAIN_WEIGHT = 6;
const LEAD_SHARE = 0.35;
/** For the line that says how many leads were left out. */
const LEAD_NOTE_TOKENS = 12;
const HYPOTHESIS_TOKENS = 300;

/**
 * Completes a consultation with a hypothesis, the code of a chain and the leads from it, within the room there is.
 * With `expanded`, the gaps in the code are numbered, so that the model can ask for them.
 */
export async function withChain(
  consultation: Consultation,
  parts: { hypothesis: string; steps: ShownStep[]; leads?: OfferedLead[]; expanded?: Gap[] },
  consultant: Consultant,
  run: Run,
): Promise<{ consultation: Consultation; segments: CodeSegment[]; listed: OfferedLead[]; gaps: Gap[] }> {
  const exhibits = await Promise.all(
    parts.steps.map(async ({ method, via, detail, focus, isMain }, place) => {
      const segment = await (isMain ? run.surroundings.of(method) : run.code.getCodeSegment(method));
      const isRuledOut = run.journal.current.ruledOut.includes(method.id);
      const reached = via && (REACHED[via] ?? `the step before ${viaPhrase({ via, detail })} it`);
      const remarks = [reached, isRuledOut && 'the developer has ruled it out'].filter(Boolean);
      const heading = [`Step ${place + 1}: ${segment.label}`, ...remarks].join(' - ');
      const expanded = parts.expanded?.flatMap(({ methodId, lines }) => (methodId === method.id ? lines : [])) ?? [];
      const most = expanded.length > 0 ? Infinity : isMain ? CODE_TOKENS.main : CODE_TOKENS.other;
      const weight = isMain || expanded.length > 0 ? MAIN_WEIGHT : 1;
      return {
        heading,
        segment,
        focus: [...focus, ...citedIn(method.id, run.journal.current)],
        claim: parts.hypothesis,
        expanded,
        weight,
        most,
      };
    }),
  );
  const hypothesis = shorten(parts.hypothesis, HYPOTHESIS_TOKENS);
  if (hypothesis !== parts.hypothesis)
    run.journal.warn('A hypothesis was too long for the model, which read its start.');
  const filled = (code: string, leads: string): Consultation => ({
    ...consultation,
    values: { ...consultation.values, hypothesis, code, leads },
  });
  const roomForLeads = consultant.room(filled('', '')) * LEAD_SHARE - LEAD_NOTE_TOKENS;
  const leads = listLeads(parts.leads ?? [], roomForLeads, run.context.codebase);
  const room = consultant.room(filled('', leads.text));
  const code = showMethods(exhibits, Math.max(room, CODE_TOKENS.least), { numbersGaps: parts.expanded !== undefined });
  return {
    consultation: filled(code.text, leads.text),
    segments: exhibits.map(({ segment }) => segment),
    listed: leads.listed,
    gaps: code.gaps,
  };
}

/** Every line of a method that any stage has cited. */
export function citedIn(methodId: string, { inquiries }: Investigation): number[] {
  const inTree = ({ id, suspectLines, children }: ExploredStep): number[] => [
    ...(id === methodId ? suspectLines : []),
    ...children.flatMap(inTree),
  ];
  return inquiries.flatMap(({ start, hypothesis, tree }) => [
    ...(start.id === methodId ? hypothesis.suspectLines : []),
    ...(tree ? inTree(tree) : []),
  ]);
}

/** A finding's chain, with the blamed method as the main one. */
export function stepsOf(finding: Finding): ShownStep[] {
  return finding.chain.map((step) => {
    const isMain = step.id === finding.blamed;
    const { via, detail } = step;
    return { method: step, via, detail, focus: [step.line, ...(isMain ? finding.suspectLines : [])], isMain };
  });
}
