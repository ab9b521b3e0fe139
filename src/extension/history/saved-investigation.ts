import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import type { ExploredStep, Inquiry, Investigation, StageRecord } from '../../protocol/investigation';
import type { Via } from '../../protocol/method';
import type { Fix } from '../../protocol/panel-messages';
import { fromVersion1 } from './version-1';

/**
 * A file is `{version, investigation, fix}`. Every release must open test/fixtures/history/.
 * Version 1 had no fix; version-1.ts says what else differs.
 * A new optional field, stage, or kind of place, edge, inquiry or attachment needs no new version, since readers keep
 * what they do not know. Raise it, with a migration, when the meaning of a field changes.
 */
const FORMAT_VERSION = 2;

/** A word from a list that later releases may add to. */
const openWord = <Known extends string>(): z.ZodMiniType<Known> =>
  z.custom<Known>((value) => typeof value === 'string');

const [text, number] = [z.string(), z.number()];
const [texts, lines] = [z.array(text), z.array(number)];
const method = { id: text, file: text, name: text, signature: text, startLine: number, endLine: number };
const methodAtLine = { ...method, line: number };
const step = {
  ...methodAtLine,
  via: z.optional(openWord<Via>()),
  reasoning: z.optional(text),
};
const chain = z.array(z.looseObject(step));
const candidate = { ...method, score: number, reasons: texts, chain: z.optional(chain) };

const category = z.enum(['high', 'medium', 'low']);
const claim = { text, suspectLines: lines, verdict: z.optional(z.looseObject({ score: number, reasoning: text })) };
const hypothesis = z.looseObject({ ...claim, category, confidence: number });

const exploredStep: z.ZodMiniType<ExploredStep> = z.looseObject({
  ...step,
  confidence: number,
  suspectLines: lines,
  outcome: z.enum(['chain', 'explored', 'ruled-out']),
  children: z.array(z.lazy(() => exploredStep)),
});

const inquiry = z.looseObject({
  id: text,
  origin: openWord<Inquiry['origin']>(),
  status: z.optional(z.enum(['running', 'finished', 'stopped', 'failed'])),
  notes: z.optional(texts),
  competence: number,
  start: z.looseObject(method),
  hypothesis: z.looseObject({ ...claim, category: z.optional(category), confidence: z.optional(number) }),
  tree: z.optional(exploredStep),
  finding: z.optional(z.looseObject({ chain, blamed: text, suspectLines: lines, score: number, reasoning: text })),
});

const request = z.looseObject({
  steering: z.union([
    z.looseObject({ id: text, kind: z.literal('dig-deeper'), methodId: text }),
    z.looseObject({ id: text, kind: z.literal('hypothesis'), text }),
  ]),
  status: z.enum(['waiting', 'running', 'stopped', 'failed']),
  cause: z.optional(text),
});

const usage = z.looseObject({ calls: number, promptTokens: number, outputTokens: number });

const evidence = z.looseObject({
  kind: openWord<Investigation['evidence']['kind']>(),
  frames: z.array(z.looseObject(methodAtLine)),
  exceptions: z.array(z.looseObject({ type: text, message: z.optional(text) })),
  mentions: z.array(z.looseObject(methodAtLine)),
  messages: z.array(z.looseObject({ ...methodAtLine, text })),
  parts: z.optional(
    z.array(
      z.looseObject({
        ...methodAtLine,
        kind: openWord<NonNullable<Investigation['evidence']['parts']>[number]['kind']>(),
        text,
      }),
    ),
  ),
});

const stage = z.looseObject({
  name: openWord<StageRecord['name']>(),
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
  settings: z.looseObject({
    top: number,
    effort: openWord<Investigation['settings']['effort']>(),
    includeTests: z.boolean(),
  }),
  candidates: z.array(z.looseObject(candidate)),
  discovered: z.array(z.looseObject(candidate)),
  fileOrder: texts,
  rewrite: z.optional(z.looseObject({ symptom: text, expected: text, steps: text, keyTerms: texts })),
  picks: z.optional(z.looseObject({ methodIds: texts, competence: number })),
  shortlist: texts,
  inquiries: z.array(inquiry),
  requests: z.optional(z.array(request)),
  ruledOut: texts,
  model: z.optional(z.looseObject({ name: text, trust: number, competence: number })),
  screening: z.optional(
    z.looseObject({ leans: z.array(z.looseObject({ id: text, lean: number })), competence: number }),
  ),
  question: z.optional(text),
  solution: z.optional(z.looseObject(method)),
  agentsUnavailable: z.optional(text),
  stages: z.array(stage),
  usage,
  milliseconds: number,
  warnings: texts,
  suspects: z.array(z.looseObject({ ...candidate, rank: number, hypothesis: z.optional(hypothesis) })),
  files: z.array(z.looseObject({ rank: number, file: text })),
});

const specialist = z.looseObject({
  role: text,
  task: text,
  prompt: text,
  status: z.enum(['waiting', 'working', 'done', 'failed']),
});

const fix: z.ZodMiniType<Fix> = z.looseObject({
  subject: text,
  isCheckBlocked: z.boolean(),
  applied: z.enum(['no', 'unsaved', 'saved']),
  repair: z.looseObject({
    status: z.enum(['running', 'verified', 'unverified', 'failed', 'stopped']),
    rounds: z.array(z.looseObject({ strategy: text, team: z.array(specialist) })),
    changes: z.array(z.looseObject({ file: text, before: text, after: text })),
    patch: text,
    usage,
  }),
});

const versioned = z.looseObject({ version: z.int().check(z.minimum(1)) });
const contents = z.object({ investigation, fix: z.optional(fix) });

export interface Saved {
  investigation: Investigation;
  fix?: Fix;
}

export function writeInvestigation(path: string, saved: Saved): Promise<void> {
  return writeFileAtomic(path, JSON.stringify({ version: FORMAT_VERSION, ...saved }));
}

export function parseInvestigation(content: string): Saved | { fault: 'damaged' | 'newer' } {
  const file = versioned.safeParse(parseJson(content)).data;
  if (file && file.version > FORMAT_VERSION) return { fault: 'newer' };
  const saved = contents.safeParse(file).data;
  if (!saved) return { fault: 'damaged' };
  return file?.version === 1 ? { investigation: fromVersion1(saved.investigation) } : saved;
}

function parseJson(content: string): unknown {
  try {
    return JSON.parse(content.replace(/^\ufeff/, ''));
  } catch {
    return undefined;
  }
}
