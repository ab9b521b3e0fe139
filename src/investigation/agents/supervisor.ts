import { z } from 'zod';
import type { Budget } from '../../model/budget';
import type { ExploredStep, Finding, Inquiry } from '../../protocol/investigation';
import { findingOf, type WalkResult } from '../exploring/click2cause';
import { mergeBranches, treeOf } from '../exploring/tree';
import { EVEN_ODDS } from '../inquiry';
import { stepsOf, withChain } from '../prompting/chain-excerpt';
import { Consultant } from '../prompting/consultant';
import { shorten } from '../prompting/excerpt';
import { checkQuotes } from '../prompting/quotes';
import { JUDGEMENT_TOKENS, leadsField, percentField, quotesField, reasoningField } from '../prompting/reply-fields';
import { type Run, withoutReserve } from '../run';
import { exploreCallChain } from '../tools/explore-call-chain';
import type { OfferedLead } from '../tools/find-leads';
import { oneJudgement } from '../waves';
import { MOST_WITHOUT_QUOTE } from './explorer';

export const MAX_DEPTH = 4;
const MOST_WALKS = 2;
/** The decision, one step, and the scoring of what returns. */
const CALLS_FOR_A_WALK = 3;
/** A supervisor that explores has not found the fault, whatever it says, so a walk need not beat more than this. */
const MOST_WHILE_EXPLORING = 0.6;
const NOTES_TOKENS = 200;

type Action = 'accept' | 'explore' | 'settle';

interface Decision {
  /** The chain that was shown, as the supervisor scores it. */
  scored: Finding;
  action: Action;
  calls: OfferedLead[];
  depth: number;
}

/** Tests one hypothesis in a loop of thinking, exploring and scoring what returns. Every step is written to the journal. */
export class Supervisor {
  private readonly consultant: Consultant;
  private atStart: Finding;
  private best: Finding | undefined;
  private branches: ExploredStep[] = [];

  constructor(
    private readonly inquiry: Inquiry,
    budget: Budget,
    private readonly run: Run,
  ) {
    this.consultant = new Consultant(run, run.models.large, budget);
    const { start, hypothesis } = inquiry;
    const blame = { methodId: start.id, lines: hypothesis.suspectLines };
    const { confidence = EVEN_ODDS } = hypothesis;
    this.atStart = findingOf([{ method: start }], { confidence, reasoning: '', blame });
  }

  async investigate(): Promise<void> {
    let shown = this.atStart;
    for (let walks = 0; ; walks++) {
      const { scored, action, calls, depth } = await this.decide(shown, walks);
      if (scored.chain.length === 1) this.atStart = scored;
      // A second look at the start method replaces the first.
      const rival = this.best?.chain.length === 1 && scored.chain.length === 1 ? undefined : this.best;
      this.best = action === 'accept' || !rival || scored.score >= rival.score ? scored : rival;
      await this.publish(this.best, this.branches);
      if (action !== 'explore' || calls.length === 0) return;

      const { best, branches } = await this.explore(calls, depth);
      this.branches = mergeBranches(this.branches, branches);
      if (branches.length === 0) return;
      shown = best ?? this.atStart;
    }
  }

  private async decide(shown: Finding, walks: number): Promise<Decision> {
    const { start, hypothesis } = this.inquiry;
    const leads =
      walks < MOST_WALKS && this.consultant.budget.remaining.calls >= CALLS_FOR_A_WALK
        ? await this.run.leads.leadsOf(start)
        : [];
    const actions = this.actionsFor(shown, walks, leads.length > 0);
    const { consultation, segments, listed } = await withChain(
      {
        task: 'supervise',
        values: { notes: this.notesOn(shown), actions: actions.join(', '), maxDepth: MAX_DEPTH },
        maxOutputTokens: JUDGEMENT_TOKENS,
      },
      { hypothesis: hypothesis.text, steps: stepsOf(shown), leads },
      this.consultant,
      this.run,
    );
    const reply = await this.consultant.ask(consultation, replySchema(actions, listed.length));

    const blame = checkQuotes(reply.faultyLines, segments, this.run.journal);
    const isExploring = reply.action === 'explore';
    const ceiling = isExploring ? MOST_WHILE_EXPLORING : blame ? 1 : MOST_WITHOUT_QUOTE;
    const reasoning = reply.reasoning.trim();
    const chosen = isExploring ? this.consultant.chosen(reply.open, listed) : [];
    return {
      scored: rescored(shown, { score: Math.min(reply.score / 100, ceiling), reasoning }, blame),
      action: reply.action,
      calls: chosen.length > 0 ? chosen : listed.slice(0, 1),
      depth: Math.min(Math.max(reply.depth, 1), MAX_DEPTH),
    };
  }

  private actionsFor(shown: Finding, walks: number, canExplore: boolean): Action[] {
    if (canExplore && walks === 0 && this.run.request?.mustExplore) return ['explore'];
    const actions: (Action | false)[] = [shown.chain.length > 1 && 'accept', canExplore && 'explore', 'settle'];
    return actions.filter((action) => action !== false);
  }

  /** What the walks from this method reported, in earlier inquiries too, without their scores, so that the supervisor forms its own. */
  private notesOn(shown: Finding): string {
    const fromHere = this.run.journal.current.inquiries.filter(({ start }) => start.id === this.inquiry.start.id);
    const opened = flattened(fromHere.flatMap(({ tree }) => tree?.children ?? []));
    const ruledOut = new Set(opened.filter(({ outcome }) => outcome === 'ruled-out').map(({ name }) => name));
    const notes = [
      shown.chain.length > 1 && `The explorer came back with the chain below: ${shown.reasoning}`,
      ruledOut.size > 0 && `Opened and ruled out: ${[...ruledOut].join(', ')}`,
    ];
    return notes.flatMap((note) => (note ? [shorten(note, NOTES_TOKENS)] : [])).join('\n');
  }

  private explore(calls: OfferedLead[], maxDepth: number): Promise<WalkResult> {
    const { budget } = this.consultant;
    // One call is kept back for scoring the chain that returns.
    const share = budget.share(withoutReserve(budget.remaining, oneJudgement(this.run)));
    const explorer = new Consultant(this.run, this.run.models.large, share);
    const onProgress = ({ best, branches }: WalkResult): Promise<void> => {
      const standing = this.best ?? this.atStart;
      return this.publish(
        best && best.score >= standing.score ? best : standing,
        mergeBranches(this.branches, branches),
      );
    };
    const { start, hypothesis } = this.inquiry;
    const walk = {
      start,
      hypothesis: hypothesis.text,
      calls,
      maxDepth,
      parentConfidence: this.atStart.score,
      onProgress,
    };
    return exploreCallChain(walk, explorer, this.run);
  }

  /** A method from outside the candidates gets its prior from the ranker that gave theirs. */
  private async publish(finding: Finding, branches: ExploredStep[]): Promise<void> {
    const { journal, ranking, context } = this.run;
    const isNew = ({ id }: { id: string }): boolean =>
      ![...journal.current.candidates, ...journal.current.discovered].some((known) => known.id === id);
    const reached = finding.chain.filter(
      ({ id }) => id === finding.blamed || context.codebase.method(id)?.outline.hasBody,
    );
    const found = await Promise.all(reached.filter(isNew).map((method) => ranking.candidate(method)));
    journal.writeInquiry(
      { ...this.inquiry, finding, tree: treeOf(this.atStart, branches, finding) },
      { discovered: [...journal.current.discovered, ...found.filter(isNew)] },
    );
  }
}

interface Reply {
  reasoning: string;
  faultyLines: string[];
  score: number;
  action: Action;
  open: number[];
  depth: number;
}

/** The server is told to give every field, but a model that does not explore may leave out the last two. */
function replySchema(actions: Action[], leads: number): z.ZodType<Reply> {
  const fields = {
    reasoning: reasoningField,
    faultyLines: quotesField,
    score: percentField,
    action: z.enum(actions),
    open: leadsField(leads).default([]),
    depth: z.int().meta({ minimum: 1, maximum: MAX_DEPTH }).default(MAX_DEPTH),
  };
  return z.object(fields).meta({ required: Object.keys(fields) });
}

function rescored(
  shown: Finding,
  verdict: Pick<Finding, 'score' | 'reasoning'>,
  blame: { methodId: string; lines: number[] } | undefined,
): Finding {
  const { methodId: blamed = shown.blamed, lines = shown.suspectLines } = blame ?? {};
  const chain = shown.chain.map((step) => {
    const reasoning = step.id === blamed || !step.reasoning ? verdict.reasoning : step.reasoning;
    if (step.id !== blamed) return step;
    return { ...step, line: lines[0] ?? step.line, ...(reasoning && { reasoning }) };
  });
  return { chain, blamed, suspectLines: lines, ...verdict };
}

function flattened(steps: ExploredStep[]): ExploredStep[] {
  return steps.flatMap((step) => [step, ...flattened(step.children)]);
}
