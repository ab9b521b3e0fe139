import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import { MAX_DEPTH } from '../../src/investigation/agents/supervisor';
import { locate } from '../../src/investigation/locate';
import type { Model } from '../../src/model/model';
import { Prompts } from '../../src/model/prompts';
import { type Investigation, MODEL_STAGES, type Usage } from '../../src/protocol/investigation';
import type { LocateSettings } from '../../src/protocol/settings';
import { memoize } from '../../src/ranking/collections';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import { hits } from '../ranking/metrics';
import type { OpenCase } from '../ranking/open-cases';
import { seededRandom } from '../ranking/random';
import { type Result, resultOf } from '../ranking/runs';
import { guideTo } from './guide';
import { heldOutRanker } from './held-out-ranker';
import { convincedMind, type Mind, randomMind, simulatedModel, wordsOf, wordsSharedWith } from './simulated-model';

export interface Trial {
  name: string;
  /** The share of reports, and of known bugs, that it gets right. Without it, the model answers at random. */
  skill?: number;
  /** For a model that does better on the known bugs than on real ones. */
  skillOnKnownBugs?: number;
  settings?: LocateSettings;
}

export const NO_MODEL = 'no model';
export const ALWAYS_RIGHT = 'always right';

export function trialsFor(skill: number): Trial[] {
  const sometimes = `right ${Math.round(skill * 100)}%`;
  const quick: LocateSettings = { effort: 'quick' };
  return [
    { name: 'random' },
    // Guessing on the known bugs, it is sometimes lucky, which is the harder test.
    { name: 'always wrong', skill: 0, skillOnKnownBugs: 1 / 6 },
    { name: ALWAYS_RIGHT, skill: 1 },
    { name: sometimes, skill },
    { name: 'right 40%, fully trusted', skill: 0.4, skillOnKnownBugs: 1 },
    { name: `${ALWAYS_RIGHT}, quick`, skill: 1, settings: quick },
    { name: `${sometimes}, quick`, skill, settings: quick },
    ...MODEL_STAGES.map((stage) => ({ name: `${sometimes}, without ${stage}`, skill, settings: { skip: [stage] } })),
  ];
}

export interface Outcome {
  result: Result;
  /** With the scoring on the known bugs, as in a model's first run. */
  firstUsage: Usage;
  /** Without it, as in every later run. */
  usage: Usage;
  trust: number;
  /** A chain ended in blaming a faulty method. */
  isBlamed: boolean;
  /** The stages that fell back. */
  failed: string[];
}

const prompts = new Prompts(join(INSTALL_DIRECTORY, 'prompts'));

/** Runs the ranking without a model, then every trial, through the product's own `locate`. */
export async function runTrials(open: OpenCase, trials: Trial[]): Promise<Record<string, Outcome>> {
  const { case: entry, report, history } = open;
  const codebase = withRememberedQueries(open.codebase);
  const rank = heldOutRanker(open.weights);
  const isFaulty = (method: IndexedMethod): boolean => entry.methods.some((faulty) => hits(method, faulty));
  const run = (settings: LocateSettings = {}, model?: Model): Promise<Investigation> => {
    const connect = model && (async () => ({ large: model, small: model, concurrency: 1 }));
    return locate(
      { id: entry.id, report, codebase, history, prompts, settings: { ...settings, top: 100 }, connect },
      rank,
    );
  };
  const outcomeOf = (investigation: Investigation, scoring: Usage): Outcome => {
    const { suspects, files, usage, model, inquiries, stages } = investigation;
    const blamed = inquiries.flatMap(({ finding }) => codebase.method(finding?.blamed ?? '') ?? []);
    return {
      result: resultOf(entry, { methods: suspects, files: files.map(({ file }) => file) }),
      firstUsage: usage,
      usage: {
        calls: usage.calls - scoring.calls,
        promptTokens: usage.promptTokens - scoring.promptTokens,
        outputTokens: usage.outputTokens - scoring.outputTokens,
      },
      trust: model?.trust ?? 0,
      isBlamed: blamed.some(isFaulty),
      failed: stages.filter(({ status }) => status === 'failed').map(({ name }) => name),
    };
  };

  const alone = await run();
  const candidates = alone.suspects.flatMap(({ id }) => codebase.method(id) ?? []);
  // The lot is drawn once for each report, so a model errs on the same reports, and in the same way, in every trial.
  const lot = seededRandom(seedOf(entry.id));
  const [difficulty, decoyPlace] = [lot(), lot()];
  const decoys = candidates.slice(0, 10).filter((method) => !isFaulty(method));
  const convictionOf = memoize(async (isRight: boolean) => {
    const inFiles = entry.files.flatMap((file) => codebase.file(file)?.methods ?? []);
    const targets = isRight
      ? inFiles.filter(isFaulty)
      : decoys.slice(Math.floor(decoyPlace * decoys.length)).slice(0, 1);
    const code = await Promise.all(
      targets.map(async ({ file, outline }) => (await codebase.text(file)).slice(outline.start, outline.end)),
    );
    const isAtHand = candidates.slice(0, 10).some((method) => targets.includes(method));
    return {
      guide: await guideTo(targets, codebase, isAtHand ? 1 : MAX_DEPTH),
      keyTerms: wordsSharedWith(report, code.join('\n')),
    };
  });
  const mindOf = async ({ skill, skillOnKnownBugs }: Trial): Promise<Mind> => {
    const random = seededRandom(seedOf(`${entry.id} answers`));
    if (skill === undefined) return randomMind(wordsOf(report), random);
    return convincedMind({ ...(await convictionOf(difficulty < skill)), skill: skillOnKnownBugs ?? skill, random });
  };

  const outcomes = { [NO_MODEL]: outcomeOf(alone, alone.usage) } as Record<string, Outcome>;
  for (const trial of trials) {
    const { model, scoring } = meteringTheScoring(simulatedModel(await mindOf(trial)));
    outcomes[trial.name] = outcomeOf(await run(trial.settings, model), scoring);
  }
  return outcomes;
}

function seedOf(text: string): number {
  return createHash('sha256').update(text).digest().readInt32LE();
}

/** Every report has a new model that takes the known bugs afresh, so the figures average over its luck. */
function meteringTheScoring(inner: Model): { model: Model; scoring: Usage } {
  const scoring = { calls: 0, promptTokens: 0, outputTokens: 0 };
  const complete: Model['complete'] = async (request) => {
    const completion = await inner.complete(request);
    if (request.task === 'known-bugs') {
      scoring.calls++;
      scoring.promptTokens += completion.promptTokens;
      scoring.outputTokens += completion.outputTokens;
    }
    return completion;
  };
  return { model: { ...inner, complete }, scoring };
}

/** The trials of one report ask the graph much the same questions. */
function withRememberedQueries(codebase: Codebase): Codebase {
  const answers = new Map<string, ReturnType<Codebase['neighbours']>>();
  const neighbours: Codebase['neighbours'] = (methods, relation) => {
    const key = [relation, ...methods.map(({ id }) => id)].join('\n');
    if (!answers.has(key)) answers.set(key, codebase.neighbours(methods, relation));
    return answers.get(key)!;
  };
  const text = memoize((file: string) => codebase.text(file));
  return Object.assign(Object.create(codebase) as Codebase, { neighbours, text });
}
