import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { guideTo } from '../../bench/agents/guide';
import { readPrompt, type Shown } from '../../bench/agents/read-prompt';
import { convincedMind, quizMind } from '../../bench/agents/simulated-model';
import { seededRandom } from '../../bench/ranking/random';
import type { Codebase } from '../../src/codebase/codebase';
import type { Context } from '../../src/investigation/context';
import { locate } from '../../src/investigation/locate';
import { type Entry, ModelRecords } from '../../src/investigation/trust/records';
import type { CompletionRequest } from '../../src/model/model';
import { Prompts } from '../../src/model/prompts';
import { type Investigation, STAGES } from '../../src/protocol/investigation';
import { SKILLS } from '../../src/protocol/model-record';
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
  screen: 'screen',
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

/** Replies that back one method at every stage. */
export async function backing(codebase: Codebase, name: string): Promise<Replies> {
  const guide = await guideTo([named(codebase, name)], codebase, 4);
  return convincedMind({ guide, keyTerms: [] });
}

/** Hypotheses with these scores by method name, and a low one for every other method. */
export function rating(scores: Record<string, number>): Replies[string] {
  return hypothesizing(({ label }) => {
    const score = scores[label.replace(/\(.*/, '')] ?? 10;
    return { cause: `About ${label}.`, line: '', rating: score >= 70 ? 'high' : score >= 40 ? 'medium' : 'low', score };
  });
}

type Answering = (method: Shown['methods'][number], place: number) => object;

export const answeringEach =
  (answer: Answering) =>
  ({ methods }: Shown) =>
    Object.fromEntries(methods.map((method, place) => [place + 1, answer(method, place)]));

export const hypothesizing =
  (answer: Answering, question = '') =>
  (shown: Shown) => ({
    answers: answeringEach(answer)(shown),
    question,
  });

/** Puts these methods on the shortlist wherever retrieval has them, and gives them these scores. */
export function supposing(scores: Record<string, number>): Replies {
  return { screen: () => 0, filter: picking(...Object.keys(scores)), hypothesize: rating(scores) };
}

export function picking(...names: string[]): Replies[string] {
  return ({ listed }) => ({
    reasoning: 'These.',
    picks: names.map((name) => listed.findIndex((label) => label.startsWith(`${name}(`)) + 1),
  });
}

/** `quiz` is the share of the quiz that the model gets right, or its replies to it. Those requests are kept apart. */
export function modelsOf(replies: Replies, { quiz = 1, ...options }: Options = {}) {
  const onQuiz = quizMind(typeof quiz === 'number' ? quiz : 1, seededRandom(1));
  const [requests, quizRequests]: CompletionRequest[][] = [[], []];
  const models = scriptedModels(async (request) => {
    const shown = readPrompt(request.prompt);
    const mind = onQuiz(shown);
    (mind ? quizRequests : requests)!.push(request);
    // Like a real server it answers in a later turn of the event loop, which also lets the test runner report.
    await nextTurn();
    const own = mind
      ? ((typeof quiz === 'number' ? undefined : quiz[request.task]) ?? mind[request.task])
      : replies[request.task];
    return own!(shown, request);
  }, options);
  return { ...models, requests: requests!, quizRequests: quizRequests! };
}

export type Options = Partial<Context> & Parameters<typeof scriptedModels>[1] & { quiz?: number | Replies };

const solved = Array.from({ length: 20 }, (_, number): Entry => {
  const outcomes = SKILLS.map((skill) => ({ skill, credit: 1, luck: 0.2 }));
  return { type: 'solution', investigation: `solved ${number}`, outcomes };
});

/** The record of a model that has been right twenty times. It takes the quiz once a file, and its slips are forgotten. */
const passed = new (class extends ModelRecords {
  override async add(id: string, entry: Entry) {
    if (entry.type !== 'claims') await super.add(id, entry);
  }
  override async read(id: string) {
    return [...(await super.read(id)), ...solved];
  }
})();
export const recordsFor = ({ quiz }: Options) => (quiz === undefined ? passed : undefined);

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
    records: recordsFor(options),
    ...options,
    onUpdate(investigation) {
      updates.push(investigation);
      options.onUpdate?.(investigation);
    },
  });
  const requests = models?.requests ?? [];
  return {
    result,
    updates,
    requests,
    quiz: models?.quizRequests ?? [],
    tasks: requests.map(({ task }) => task),
    names: namesOf(result),
  };
}

export const namesOf = ({ suspects }: Investigation) => suspects.map(({ name }) => name);

export const statusesOf = ({ stages }: Investigation) =>
  Object.fromEntries(stages.map(({ name, status }) => [name, status]));
