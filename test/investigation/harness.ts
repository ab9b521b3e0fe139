import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { guideTo } from '../../bench/agents/guide';
import { readPrompt, type Shown } from '../../bench/agents/read-prompt';
import { convincedMind } from '../../bench/agents/simulated-model';
import { seededRandom } from '../../bench/ranking/random';
import type { Codebase } from '../../src/codebase/codebase';
import type { Context } from '../../src/investigation/context';
import { locate } from '../../src/investigation/locate';
import type { CompletionRequest } from '../../src/model/model';
import { Prompts } from '../../src/model/prompts';
import { type Investigation, STAGES } from '../../src/protocol/investigation';
import { installDirectory, sampleReports } from '../support/paths';
import { type Reply, scriptedModels } from '../support/scripted-model';

export const prompts = new Prompts(join(installDirectory, 'prompts'));

const sample = (name: string) => readFileSync(join(sampleReports, 'forms', `${name}.txt`), 'utf8');
export const reports = {
  variant: sample('01-plain-npe'),
  discount: sample('04-prose-naming-a-method'),
  cache: sample('06-logged-message-only'),
  misleading: sample('30-german-misleading-trace'),
};

/** The task that shows that a stage asked the model. */
export const TASKS = {
  restructure: 'restructure',
  filter: 'filter',
  hypothesize: 'hypothesize',
  investigate: 'supervise',
  observe: 'observe',
};

export const allDone = Object.fromEntries(STAGES.map((stage) => [stage, 'done']));

/** A script's replies by task. Each gets what the prompt shows. */
export type Replies = Record<string, (shown: Shown, request: CompletionRequest) => Reply | Promise<Reply>>;

export function named(codebase: Codebase, name: string) {
  const method = codebase.methods.find((candidate) => candidate.name === name);
  if (!method) throw new Error(`There is no method ${name}.`);
  return method;
}

/** Replies that back one method at every stage, and get the known bugs right with the chance `skill`. */
export async function backing(codebase: Codebase, name: string, skill = 1): Promise<Replies> {
  const guide = await guideTo([named(codebase, name)], codebase, 4);
  return convincedMind({ guide, keyTerms: [], skill, random: seededRandom(1) });
}

/** Hypotheses with these scores by method name, and a low one for every other method. */
export function rating(scores: Record<string, number>): Replies[string] {
  return ({ methods }) =>
    Object.fromEntries(
      methods.map(({ label }, place) => {
        const score = scores[label.replace(/\(.*/, '')] ?? 10;
        const rating = score >= 70 ? 'high' : score >= 40 ? 'medium' : 'low';
        return [place + 1, { cause: `About ${label}.`, line: '', rating, score }];
      }),
    );
}

/** Puts these methods on the shortlist wherever retrieval has them, and gives them these scores. */
export function supposing(scores: Record<string, number>): Replies {
  return { filter: picking(...Object.keys(scores)), hypothesize: rating(scores) };
}

export function picking(...names: string[]): Replies[string] {
  return ({ listed }) => ({
    reasoning: 'These.',
    picks: names.map((name) => listed.findIndex((label) => label.startsWith(`${name}(`)) + 1),
  });
}

export function modelsOf(replies: Replies, options?: Parameters<typeof scriptedModels>[1]) {
  return scriptedModels(async (request) => {
    // Like a real server it answers in a later turn of the event loop, which also lets the test runner report.
    await nextTurn();
    return replies[request.task]!(readPrompt(request.prompt), request);
  }, options);
}

export type Options = Partial<Context> & Parameters<typeof scriptedModels>[1];

export async function investigate(codebase: Codebase, report: string, replies?: Replies, options: Options = {}) {
  const models = replies && modelsOf(replies, options);
  const updates: Investigation[] = [];
  const result = await locate({
    id: 'test',
    report,
    codebase,
    prompts,
    settings: {},
    connect: models && (async () => models),
    ...options,
    onUpdate(investigation) {
      updates.push(investigation);
      options.onUpdate?.(investigation);
    },
  });
  const requests = models?.requests ?? [];
  return { result, updates, requests, tasks: requests.map(({ task }) => task), names: namesOf(result) };
}

export const namesOf = ({ suspects }: Investigation) => suspects.map(({ name }) => name);

export const statusesOf = ({ stages }: Investigation) =>
  Object.fromEntries(stages.map(({ name, status }) => [name, status]));
