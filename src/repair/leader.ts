import { z } from 'zod';
import { termsOf } from '../codebase/text/terms';
import { ask } from '../model/ask';
import type { RepairRound, Specialist } from '../protocol/repair';
import { type Assignment, brief } from './briefing';
import { fenced } from './code-view';
import type { Facts } from './facts';
import { describeChanges } from './patch';
import type { Draft } from './scope';
import type { Workshop } from './workshop';

/** The code as it stands, with what the check said about it. */
export type Situation = Pick<Assignment, 'draft' | 'checkOutput' | 'isMending'>;

const ANALYSIS = z.object({
  problem: z.string().min(1).max(600),
  complexity: z.enum(['simple', 'moderate', 'complex']),
});
export type Analysis = z.infer<typeof ANALYSIS>;

const VERDICT = z.object({
  reasoning: z.string().max(800),
  decision: z.enum(['accept', 'improve', 'discard']),
});
export type Verdict = z.infer<typeof VERDICT>;

const PROFILE = z.object({
  line: z.string().max(200),
  role: z.string().min(1).max(60),
  task: z.string().min(1).max(200),
  prompt: z.string().min(1).max(600),
  order: z.int().min(1).max(5),
});

export const MOST_SPECIALISTS = 5;
/** The size of a first team. A failed round shows that the problem was harder than it looked, and lifts the limit. */
const TEAM_SIZES: Record<Analysis['complexity'], number> = { simple: 1, moderate: 3, complex: MOST_SPECIALISTS };
/** Two strategies are one when this share of their words is the same. */
const SAME_STRATEGY = 0.8;
export const VERDICT_TOKENS = 280;

export function analyse(workshop: Workshop, situation: Situation): Promise<Analysis> {
  return askLeader(workshop, { ...situation, task: 'repair/analyse', maxOutputTokens: 350, notes: {} }, ANALYSIS);
}

/** The next round's strategy and its team in working order. Undefined when the leader can only repeat itself. */
export async function plan(
  workshop: Workshop,
  situation: Situation,
  analysis: Analysis,
  earlier: RepairRound[],
): Promise<RepairRound | undefined> {
  const firstSize = TEAM_SIZES[situation.isMending ? 'simple' : analysis.complexity];
  const most = earlier.length === 0 ? firstSize : MOST_SPECIALISTS;
  const schema = z.object({ strategy: z.string().min(1).max(300), specialists: z.array(PROFILE).min(1).max(most) });
  let repeated = '';
  for (const temperature of [earlier.length === 0 ? 0.2 : 0.6, 0.9]) {
    const history =
      earlier.length > 0 ? workshop.prompts.render('repair/replan', { rounds: describeRounds(earlier), repeated }) : '';
    const notes = { analysis: analysis.problem, most: String(most), history };
    const assignment = { ...situation, task: 'repair/plan', maxOutputTokens: 140 + 240 * most, notes };
    const { strategy, specialists } = await askLeader(workshop, assignment, schema, temperature);
    if (!earlier.some((round) => isSameStrategy(round.strategy, strategy)))
      return { strategy, team: teamOf(specialists, situation.draft) };
    repeated = `You just proposed "${strategy}" again. That has already failed.`;
  }
  return undefined;
}

export function judge(workshop: Workshop, situation: Situation, round: RepairRound, facts: Facts): Promise<Verdict> {
  const notes = {
    reports: describeReports(round.team),
    changes: fenced(describeChanges(workshop.scope.original, situation.draft), 'diff'),
    facts:
      facts.check?.passed && facts.check.output ? `${facts.summary}\n${fenced(facts.check.output)}` : facts.summary,
  };
  return askLeader(workshop, { ...situation, task: 'repair/judge', maxOutputTokens: VERDICT_TOKENS, notes }, VERDICT);
}

export function describeReports(team: Specialist[]): string {
  return team.flatMap(({ role, report }) => (report ? [`- ${role}: ${report}`] : [])).join('\n');
}

function askLeader<T>(
  workshop: Workshop,
  assignment: Assignment,
  schema: z.ZodType<T>,
  temperature?: number,
): Promise<T> {
  const { model, budget, signal } = workshop;
  const { task } = assignment;
  const affordable = Math.max(VERDICT_TOKENS, budget.remaining.outputTokens);
  const maxOutputTokens = Math.floor(Math.min(assignment.maxOutputTokens, model.contextTokens / 3, affordable));
  const { prompt } = brief(workshop, { ...assignment, maxOutputTokens });
  return ask({
    model,
    budget,
    signal,
    task,
    maxOutputTokens,
    schema,
    temperature,
    prompt,
  });
}

/** Small models fill a team with repeats, testers and reviewers. After the first, each needs a real line of its own. */
function teamOf(profiles: z.infer<typeof PROFILE>[], draft: Draft): Specialist[] {
  const squeezed = (text: string): string => text.replace(/[\s`]+/g, '');
  const code = squeezed([...draft.values()].join(''));
  const lines = profiles.map(({ line }) => squeezed(line));
  const hasOwnLine = (line: string, index: number): boolean =>
    line !== '' && code.includes(line) && lines.indexOf(line) === index;
  return profiles
    .filter((_, index) => index === 0 || hasOwnLine(lines[index]!, index))
    .sort((a, b) => a.order - b.order)
    .map(({ role, task, prompt }) => ({ role, task, prompt, status: 'waiting' }));
}

function describeRounds(rounds: RepairRound[]): string {
  const describe = ({ strategy, team, verdict, check }: RepairRound, index: number): string =>
    [
      `Round ${index + 1}: ${strategy}`,
      describeReports(team),
      `Rejected: ${verdict?.reasoning}`,
      ...(check && !check.passed && index === rounds.length - 1 ? [fenced(check.output)] : []),
    ].join('\n');
  return rounds.map(describe).join('\n\n');
}

function isSameStrategy(one: string, other: string): boolean {
  const words = (text: string): Set<string> => new Set([...termsOf(text), ...(text.match(/\d+|\b[A-Z]\b/g) ?? [])]);
  const [first, second] = [words(one), words(other)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return one === other || shared / new Set([...first, ...second]).size >= SAME_STRATEGY;
}
