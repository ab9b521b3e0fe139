import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { type ExploredStep, type Investigation, STAGES } from '../../protocol/investigation';

/** Raise it only with a migration: every release must open test/fixtures/history/. */
const FORMAT_VERSION = 1;

const [text, number] = [z.string(), z.number()];
const [texts, lines] = [z.array(text), z.array(number)];
const method = { id: text, file: text, name: text, signature: text, startLine: number, endLine: number };
const methodAtLine = { ...method, line: number };
const step = {
  ...methodAtLine,
  via: z.optional(z.enum(['call', 'caller', 'override', 'field'])),
  reasoning: z.optional(text),
};
const chain = z.array(z.looseObject(step));
const candidate = { ...method, score: number, reasons: texts, chain: z.optional(chain) };

const hypothesis = z.looseObject({
  text,
  category: z.enum(['high', 'medium', 'low']),
  confidence: number,
  suspectLines: lines,
  verdict: z.optional(z.looseObject({ score: number, reasoning: text })),
});

const exploredStep: z.ZodMiniType<ExploredStep> = z.looseObject({
  ...step,
  confidence: number,
  suspectLines: lines,
  outcome: z.enum(['chain', 'explored', 'ruled-out']),
  children: z.array(z.lazy(() => exploredStep)),
});

const inquiry = z.looseObject({
  id: text,
  origin: z.enum(['model', 'user', 'ranking']),
  competence: number,
  start: z.looseObject(method),
  hypothesis,
  tree: z.optional(exploredStep),
  finding: z.optional(z.looseObject({ chain, blamed: text, suspectLines: lines, score: number, reasoning: text })),
});

const evidence = z.looseObject({
  kind: z.enum(['trace', 'code', 'prose']),
  frames: z.array(z.looseObject(methodAtLine)),
  exceptions: z.array(z.looseObject({ type: text, message: z.optional(text) })),
  mentions: z.array(z.looseObject(methodAtLine)),
  messages: z.array(z.looseObject({ ...methodAtLine, text })),
});

const stage = z.looseObject({
  name: z.enum(STAGES),
  status: z.enum(['pending', 'running', 'done', 'skipped', 'failed', 'stopped']),
  milliseconds: number,
  detail: z.optional(text),
});

// The objects are loose, so that fields which only the engine reads survive saving and reopening.
const investigation: z.ZodMiniType<Investigation> = z.looseObject({
  id: text,
  createdAt: z.iso.datetime({ offset: true }),
  title: text,
  report: text,
  status: z.enum(['running', 'finished', 'stopped']),
  evidence,
  match: z.enum(['good', 'weak', 'none']),
  settings: z.looseObject({ top: number, effort: z.enum(['quick', 'thorough']), includeTests: z.boolean() }),
  candidates: z.array(z.looseObject(candidate)),
  discovered: z.array(z.looseObject(candidate)),
  fileOrder: texts,
  rewrite: z.optional(z.looseObject({ symptom: text, expected: text, steps: text, keyTerms: texts })),
  picks: z.optional(z.looseObject({ methodIds: texts, competence: number })),
  shortlist: texts,
  inquiries: z.array(inquiry),
  ruledOut: texts,
  model: z.optional(z.looseObject({ name: text, trust: number, competence: number })),
  claims: z.looseObject({ verified: number, invented: number }),
  agentsUnavailable: z.optional(text),
  stages: z.array(stage),
  usage: z.looseObject({ calls: number, promptTokens: number, outputTokens: number }),
  milliseconds: number,
  warnings: texts,
  suspects: z.array(z.looseObject({ ...candidate, rank: number, hypothesis: z.optional(hypothesis) })),
  files: z.array(z.looseObject({ rank: number, file: text })),
});

const envelope = z.object({ version: number, investigation: z.optional(z.unknown()) });

export type SavedFile = { investigation: Investigation } | { fault: 'damaged' | 'newer' };

export function writeInvestigation(path: string, value: Investigation): Promise<void> {
  return writeFileAtomic(path, JSON.stringify({ version: FORMAT_VERSION, investigation: value }));
}

export function parseInvestigation(content: string): SavedFile {
  const outer = envelope.safeParse(parseJson(content)).data;
  if (outer && outer.version > FORMAT_VERSION) return { fault: 'newer' };
  const inner = outer?.version === FORMAT_VERSION ? investigation.safeParse(outer.investigation).data : undefined;
  return inner ? { investigation: inner } : { fault: 'damaged' };
}

function parseJson(content: string): unknown {
  try {
    return JSON.parse(content.replace(/^\ufeff/, ''));
  } catch {
    return undefined;
  }
}
