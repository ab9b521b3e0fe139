import type { Codebase } from '../codebase/codebase';
import { promptRoom } from '../model/ask';
import { ModelFault } from '../model/fault';
import type { Model } from '../model/model';
import type { Prompts } from '../model/prompts';
import { estimateTokens } from '../model/tokens';
import type { Suspect } from '../protocol/investigation';
import type { RepairRequest } from '../protocol/repair';
import { type CodeView, fenced, viewCode } from './code-view';
import { labelOf } from './file-syntax';
import { currentMethod, type Draft, type Scope } from './scope';
import { describeFaults, syntaxFaults } from './syntax';

/** Shares of the room that a prompt has for its values. The code gets whatever the others leave. */
const REPORT_SHARE = 0.2;
const INVESTIGATION_SHARE = 0.12;
const NOTES_SHARE = 0.3;
/** Past this, more code costs minutes on a local model and distracts it. */
const MOST_CODE_TOKENS = 6000;
const MOST_CALLEES = 4;
const LONGEST_CALLEE_LINES = 15;

export interface BriefingParts {
  request: RepairRequest;
  scope: Scope;
  prompts: Prompts;
  model: Model;
  /** From `describeInvestigation`. */
  investigation: string;
}

export interface Assignment {
  /** The prompt file, under prompts/. */
  task: string;
  draft: Draft;
  /** What the check command last said about this draft. */
  checkOutput?: string;
  /** Only the compiler's errors are to be corrected. The report is left out: it tempts a small model to rewrite sound code. */
  isMending?: boolean;
  maxOutputTokens: number;
  /** The prompt's own values, which are shortened if they must be. */
  notes: Record<string, string>;
  /** Values that are never shortened. */
  instructions?: Record<string, string>;
}

/** A prompt that fits the model's context. Each starts with the same problem, so that the server can reuse its work. */
export function brief(parts: BriefingParts, assignment: Assignment): { prompt: string; view: CodeView } {
  const { request, scope, prompts, model } = parts;
  const { task, draft, checkOutput = '', isMending } = assignment;
  const wanted = { ...assignment.notes, evidence: describeEvidence(scope, draft, checkOutput) };
  const render = (values: Record<string, string>): string =>
    prompts.render(task, { ...values, ...assignment.instructions });
  const blanks = Object.fromEntries(['problem', 'code', ...Object.keys(wanted)].map((name) => [name, '']));
  const limit = promptRoom(model, assignment.maxOutputTokens);
  const room = limit - estimateTokens(render(blanks));

  const problem = isMending ? prompts.render('repair/compile-first', {}) : describeProblem(parts, room);
  const values = { ...shareOut(wanted, room * NOTES_SHARE), problem };
  const tokens = Math.min(MOST_CODE_TOKENS, limit - estimateTokens(render({ ...values, code: '' })));
  const view = viewCode({
    scope,
    draft,
    target: request.target,
    clues: `${checkOutput}\n${request.report ?? ''}`,
    tokens,
  });
  if (!view.text) {
    throw new ModelFault(
      'overflow',
      `A context of ${model.contextTokens} tokens has no room for the code. Raise the context size.`,
    );
  }
  return { prompt: withoutEmptyParagraphs(render({ ...values, code: view.text })), view };
}

function describeProblem({ request, investigation }: BriefingParts, room: number): string {
  const report = request.report?.trim();
  return [
    report
      ? `Bug report:\n${fenced(shorten(report, room * REPORT_SHARE))}`
      : 'There is no bug report. Find the fault in the code.',
    shorten(investigation, room * INVESTIGATION_SHARE),
  ].join('\n\n');
}

/** What is known besides the report: the selection, or the suspect with its hypothesis, its chain and what it calls. */
export async function describeInvestigation(
  { suspect, target }: RepairRequest,
  scope: Scope,
  codebase: Codebase,
): Promise<string> {
  const parts: string[] = [];
  if (target?.startLine) {
    const lines = scope.original
      .get(target.file)!
      .split('\n')
      .slice(target.startLine - 1, target.endLine ?? target.startLine);
    parts.push(`The user selected these lines of ${target.file}:\n${fenced(lines.join('\n'), labelOf(target.file))}`);
  }
  if (suspect)
    parts.push(describeSuspect(suspect, scope, codebase), ...(await describeCallees(suspect, scope, codebase)));
  return parts.join('\n');
}

/** Keeps the start and the end, where reports and logs say the most, and marks the gap. */
export function shorten(text: string, tokens: number): string {
  let result = text;
  for (let kept = Math.min(text.length, tokens * 8); estimateTokens(result) > tokens; kept *= 0.85) {
    if (kept < 20) return '';
    result = `${text.slice(0, kept * 0.7)}\n[... left out ...]\n${text.slice(-Math.ceil(kept * 0.25))}`;
  }
  return result;
}

/** A value that is empty leaves blank lines before the next paragraph. */
function withoutEmptyParagraphs(prompt: string): string {
  return prompt.replace(/\n{3,}(?=[A-Z])/g, '\n\n').trim();
}

/** Short values stay whole, and the long ones share what is left evenly. */
function shareOut(values: Record<string, string>, tokens: number): Record<string, string> {
  const shortestFirst = Object.entries(values).sort((a, b) => a[1].length - b[1].length);
  let left = tokens;
  return Object.fromEntries(
    shortestFirst.map(([name, value], index) => {
      const text = shorten(value, left / (shortestFirst.length - index));
      left -= estimateTokens(text);
      return [name, text];
    }),
  );
}

function describeEvidence({ files }: Scope, draft: Draft, checkOutput: string): string {
  if (checkOutput) return `The check fails on this code:\n${fenced(checkOutput)}`;
  const broken = files.map(({ file, syntax }) => ({ file, faults: syntaxFaults(syntax, draft.get(file)!) }));
  return broken.flatMap(({ file, faults }) => (faults.length > 0 ? [describeFaults(file, faults)] : [])).join('\n');
}

function describeSuspect(suspect: Suspect, scope: Scope, codebase: Codebase): string {
  const { name, file, hypothesis, chain = [] } = suspect;
  const lines = scope.original.get(file)!.split('\n');
  // The method may have moved since the investigation.
  const shift = currentMethod(suspect, codebase)!.startLine - suspect.startLine;
  return [
    `An investigation suspects ${name}. It may be wrong.`,
    ...(hypothesis ? [`Hypothesis: ${hypothesis.text}`] : []),
    ...(hypothesis?.suspectLines ?? [])
      .slice(0, 3)
      .map((line) => `Suspect line: ${lines[line + shift - 1]?.trim() ?? line}`),
    ...(chain.length > 1 ? [`Chain: ${chain.map((step) => step.name).join(' -> ')}`] : []),
  ].join('\n');
}

/** A fix that calls other code rightly needs to see it. */
async function describeCallees(suspect: Suspect, scope: Scope, codebase: Codebase): Promise<string[]> {
  const callees = await codebase.neighbours([currentMethod(suspect, codebase)!], 'callees');
  const telling = [...new Set(callees.map(({ method }) => method))].filter(
    ({ file, outline, startLine, endLine }) =>
      !scope.original.has(file) && !outline.isTrivial && endLine - startLine < LONGEST_CALLEE_LINES,
  );
  return Promise.all(
    telling.slice(0, MOST_CALLEES).map(async ({ name, file, outline }) => {
      const code = (await codebase.text(file)).slice(outline.start, outline.end).replace(/\s*[\r\n]\s*/g, '\n');
      return `It calls ${name}, which you cannot edit:\n${fenced(code, labelOf(file))}`;
    }),
  );
}
