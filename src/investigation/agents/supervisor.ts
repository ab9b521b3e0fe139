import { z } from 'zod';
import type { Budget } from '../../model/budget';
import type { ExploredStep, Finding, Inquiry } from '../../protocol/investigation';
import { findingsThatStand } from '../../weighing/standing-findings';
import { findingOf, type WalkResult } from '../exploring/click2cause';
import { mergeBranches, treeOf } from '../exploring/tree';
import { EVEN_ODDS } from '../inquiry';
import { stepsOf, withChain } from '../prompting/chain-excerpt';
import type { Gap } from '../prompting/code-excerpt';
import type { Consultant } from '../prompting/consultant';
import { shorten } from '../prompting/excerpt';
import { checkQuotes } from '../prompting/quotes';
import { JUDGEMENT_TOKENS, leadsField, percentField, quotesField, reasoningField } from '../prompting/reply-fields';
import { consultantFor, oneJudgement, type Run, withoutReserve } from '../run';
import { exploreCallChain } from '../tools/explore-call-chain';
import type { OfferedLead } from '../tools/find-leads';
import { searchCode } from '../tools/search-code';
import { MOST_WITHOUT_QUOTE } from './explorer';

export const MAX_DEPTH = 4;
const MOST_WALKS = 2;
/** Expansions and searches together. */
const MOST_LOOKUPS = 3;
const QUERY_LENGTH = 60;
/** The decision, one step, and the scoring of what returns. */
const CALLS_FOR_A_WALK = 3;
/** A supervisor that explores has not found the fault, whatever it says, so a walk need not beat more than this. */
const MOST_WHILE_EXPLORING = 0.6;
const NOTES_TOKENS = 200;

type Action = 'accept' | 'expand' | 'search' | 'explore' | 'settle';

interface Decision {
  /** The chain that was shown, as the supervisor scores it. */
  scored: Finding;
  action: Action;
  calls: OfferedLead[];
  gaps: Gap[];
  query: string;
  depth: number;
}

/** Tests one hypothesis in a loop of thinking, exploring and scoring what returns. Every step is written to the journal. */
export class Supervisor {
  private readonly consultant: Consultant;
  private atStart: Finding;
  private best: Finding | undefined;
  private branches: ExploredStep[] = [];
  private walks = 0;
  private lookups = 0;
  private readonly expanded: Gap[] = [];
  private readonly searches: { query: string; found: OfferedLead[] }[] = [];

  constructor(
    private readonly inquiry: Inquiry,
    budget: Budget,
    private readonly run: Run,
  ) {
    this.consultant = consultantFor(run, run.models.large, budget);
    const { start, hypothesis } = inquiry;
    const blame = { methodId: start.id, lines: hypothesis.suspectLines };
    const { confidence = EVEN_ODDS } = hypothesis;
    this.atStart = findingOf([{ method: start }], { confidence, reasoning: '', blame });
  }

  async investigate(): Promise<void> {
    let shown = this.atStart;
    for (;;) {
      const { scored, action, calls, gaps, query, depth } = await this.decide(shown);
      if (scored.chain.length === 1) this.atStart = scored;
      // A second look at the same chain replaces the first.
      const rival = this.best && !isSameChain(this.best, scored) ? this.best : undefined;
      this.best = action === 'accept' || !rival || scored.score >= rival.score ? scored : rival;
      await this.publish(this.best, this.branches);

      if (action === 'expand' || action === 'search') {
        this.lookups++;
        this.expanded.push(...gaps);
        if (action === 'search') this.searches.push({ query, found: await searchCode(query, this.run) });
        continue;
      }
      if (action !== 'explore' || calls.length === 0) return;

      this.walks++;
      const { best, branches } = await this.explore(calls, depth);
      this.branches = mergeBranches(this.branches, branches);
      if (branches.length === 0) return;
      if (best && this.agreesWithAnother(best)) return this.publish(best, this.branches);
      shown = best ?? this.atStart;
    }
  }

  private agreesWithAnother({ blamed }: Finding): boolean {
    const others = findingsThatStand(this.run.journal.current).filter(({ id }) => id !== this.inquiry.id);
    return !this.run.request && others.some(({ finding }) => finding.blamed === blamed);
  }

  private async decide(shown: Finding): Promise<Decision> {
    const { hypothesis } = this.inquiry;
    const leads = await this.leads();
    const values = { notes: this.notesOn(shown), maxDepth: MAX_DEPTH };
    const withActions = (hasGaps: boolean): string => this.actionsFor(shown, leads.length > 0, hasGaps).join(', ');
    const { consultation, segments, listed, gaps } = await withChain(
      { task: 'supervise', values: { ...values, actions: withActions(true) }, maxOutputTokens: JUDGEMENT_TOKENS },
      { hypothesis: hypothesis.text, steps: stepsOf(shown), leads, expanded: this.expanded },
      this.consultant,
      this.run,
    );
    const hasGaps = gaps.some(({ lines }) => lines.length > 0);
    const reply = await this.consultant.ask(
      { ...consultation, values: { ...consultation.values, actions: withActions(hasGaps) } },
      replySchema(this.actionsFor(shown, leads.length > 0, hasGaps), Math.max(listed.length, gaps.length)),
    );

    const { action, open } = reply;
    const blame = checkQuotes(reply.faultyLines, segments, this.consultant.brief);
    const isDone = action === 'accept' || action === 'settle';
    const ceiling = !isDone ? MOST_WHILE_EXPLORING : blame ? 1 : MOST_WITHOUT_QUOTE;
    const reasoning = reply.reasoning.trim();
    const chosen = <Item>(wanted: Action, items: Item[]): Item[] => {
      if (action !== wanted) return [];
      const named = this.consultant.chosen(open, items);
      return named.length > 0 ? named : items.slice(0, 1);
    };
    return {
      scored: rescored(shown, { score: Math.min(reply.score / 100, ceiling), reasoning }, blame),
      action,
      calls: chosen('explore', listed),
      gaps: chosen('expand', gaps),
      query: reply.query.trim(),
      depth: Math.min(Math.max(reply.depth, 1), MAX_DEPTH),
    };
  }

  private get canWalk(): boolean {
    return this.walks < MOST_WALKS && this.consultant.budget.remaining.calls >= CALLS_FOR_A_WALK;
  }

  /** The latest search's results come first. */
  private async leads(): Promise<OfferedLead[]> {
    if (!this.canWalk) return [];
    const { start } = this.inquiry;
    const seen = new Set([start.id]);
    const all = [...this.searches.toReversed().flatMap(({ found }) => found), ...(await this.run.leads.leadsOf(start))];
    return all.filter(({ method }) => !seen.has(method.id) && seen.add(method.id));
  }

  private actionsFor(shown: Finding, hasLeads: boolean, hasGaps: boolean): Action[] {
    if (hasLeads && this.walks === 0 && this.run.request?.mustExplore) return ['explore'];
    const callsAfter = this.lookups < MOST_LOOKUPS ? this.consultant.budget.remaining.calls - 1 : 0;
    const actions: (Action | false)[] = [
      shown.chain.length > 1 && 'accept',
      hasGaps && callsAfter > 0 && 'expand',
      this.canWalk && callsAfter >= CALLS_FOR_A_WALK && 'search',
      hasLeads && 'explore',
      'settle',
    ];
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
      ...this.searches.map(({ query, found }) => `Searched for "${query}": ${found.length || 'no'} results.`),
    ];
    return notes.flatMap((note) => (note ? [shorten(note, NOTES_TOKENS)] : [])).join('\n');
  }

  private explore(calls: OfferedLead[], maxDepth: number): Promise<WalkResult> {
    const { budget } = this.consultant;
    // One call is kept back for scoring the chain that returns.
    const share = budget.share(withoutReserve(budget.remaining, oneJudgement(this.run)));
    const explorer = consultantFor(this.run, this.run.models.large, share);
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
  query: string;
  depth: number;
}

/** The server is told to give every field, but a model that does not explore may leave out the last three. */
function replySchema(actions: Action[], numbered: number): z.ZodType<Reply> {
  const fields = {
    reasoning: reasoningField,
    faultyLines: quotesField,
    score: percentField,
    action: z.enum(actions),
    open: leadsField(numbered).default([]),
    query: z.string().max(QUERY_LENGTH).default(''),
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

function isSameChain(one: Finding, other: Finding): boolean {
  return one.chain.length === other.chain.length && one.chain.every(({ id }, place) => id === other.chain[place]?.id);
}

function flattened(steps: ExploredStep[]): ExploredStep[] {
  return steps.flatMap((step) => [step, ...flattened(step.children)]);
}
