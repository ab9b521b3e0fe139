import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import { MAX_DEPTH } from '../../src/investigation/agents/supervisor';
import { locate } from '../../src/investigation/locate';
import { solutionsIn } from '../../src/investigation/trust/competence';
import { ModelRecords, recordIdOf } from '../../src/investigation/trust/records';
import { recordSolution } from '../../src/investigation/trust/solutions';
import type { Model } from '../../src/model/model';
import { Prompts } from '../../src/model/prompts';
import { type Investigation, MODEL_STAGES, type Usage } from '../../src/protocol/investigation';
import type { LocateSettings } from '../../src/protocol/settings';
import { memoize } from '../../src/ranking/collections';
import { fileNameOf, INSTALL_DIRECTORY } from '../ranking/locations';
import { hits } from '../ranking/metrics';
import type { OpenCase } from '../ranking/open-cases';
import { seededRandom } from '../ranking/random';
import { type Result, resultOf } from '../ranking/runs';
import { guideTo } from './guide';
import { heldOutRanker } from './held-out-ranker';
import {
  convincedMind,
  type Mind,
  quizMind,
  randomMind,
  simulatedModel,
  withQuiz,
  wordsOf,
  wordsSharedWith,
} from './simulated-model';

export interface Trial {
  name: string;
  /** The share of reports, and of the quiz's bugs, that it gets right. Without it, the model answers at random. */
  skill?: number;
  /** For a model that does better on the quiz than on real reports. */
  skillOnQuiz?: number;
  /** The user names the culprit of so many reports first, which are not scored. */
  solved?: number;
  settings?: LocateSettings;
}

export const NO_MODEL = 'no model';
export const ALWAYS_RIGHT = 'always right';

export function trialsFor(skill: number, ablate = false): Trial[] {
  const sometimes = `right ${Math.round(skill * 100)}%`;
  const quick: LocateSettings = { effort: 'quick' };
  const main: Trial[] = [
    { name: 'random' },
    // Guessing on the quiz, it is sometimes lucky, which is the harder test.
    { name: 'always wrong', skill: 0, skillOnQuiz: 1 / 5 },
    { name: 'always wrong, passes the quiz', skill: 0, skillOnQuiz: 1 },
    { name: 'the same after ten This was it', skill: 0, skillOnQuiz: 1, solved: 10 },
    { name: 'right 40%, passes the quiz', skill: 0.4, skillOnQuiz: 1 },
    { name: ALWAYS_RIGHT, skill: 1 },
    { name: sometimes, skill },
  ];
  if (!ablate) return main;
  return [
    ...main,
    { name: `${ALWAYS_RIGHT}, quick`, skill: 1, settings: quick },
    { name: `${sometimes}, quick`, skill, settings: quick },
    ...MODEL_STAGES.map((stage) => ({ name: `${sometimes}, without ${stage}`, skill, settings: { skip: [stage] } })),
  ];
}

export interface Outcome {
  result: Result;
  usage: Usage;
  trust: number;
  /** A chain ended in blaming a faulty method. */
  isBlamed: boolean;
  /** The stages that fell back. */
  failed: string[];
}

/** Reports take turns with so many models of each kind, so that the figures average over their luck in the quiz. */
const MODELS_OF_A_KIND = 12;
const unsavedRecords = memoize((_model: string) => new ModelRecords());

const prompts = new Prompts(join(INSTALL_DIRECTORY, 'prompts'));

/** Runs the ranking without a model, then every trial, through the product's own `locate`. Solutions are kept in `folder`. */
export async function runTrials(open: OpenCase, trials: Trial[], folder: string): Promise<Record<string, Outcome>> {
  const { case: entry, report, history } = open;
  const codebase = withRememberedQueries(open.codebase);
  const rank = heldOutRanker(open.weights);
  const isFaulty = (method: IndexedMethod): boolean => entry.methods.some((faulty) => hits(method, faulty));
  const run = (settings: LocateSettings = {}, model?: Model, records?: ModelRecords): Promise<Investigation> => {
    const connect = model && (async () => ({ large: model, small: model, concurrency: 1 }));
    return locate(
      { id: entry.id, report, codebase, history, prompts, settings: { ...settings, top: 100 }, connect, records },
      rank,
    );
  };
  const outcomeOf = (investigation: Investigation): Outcome => {
    const { suspects, files, usage, model, inquiries, stages } = investigation;
    const blamed = inquiries.flatMap(({ finding }) => codebase.method(finding?.blamed ?? '') ?? []);
    return {
      result: resultOf(entry, { methods: suspects, files: files.map(({ file }) => file) }),
      usage,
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
  const mindOf = async ({ skill, skillOnQuiz }: Trial, quizSeed: number): Promise<Mind> => {
    if (skill === undefined) return randomMind(wordsOf(report), seededRandom(seedOf(`${entry.id} answers`)));
    const onQuiz = quizMind(skillOnQuiz ?? skill, seededRandom(seedOf(`quiz ${quizSeed}`)));
    return withQuiz(convincedMind(await convictionOf(difficulty < skill)), onQuiz);
  };

  const outcomes = { [NO_MODEL]: outcomeOf(alone) } as Record<string, Outcome>;
  const faulty = entry.files.flatMap((file) => codebase.file(file)?.methods ?? []).filter(isFaulty);
  for (const trial of trials) {
    const { name, skill, skillOnQuiz = skill, solved } = trial;
    const turn = skillOnQuiz === 1 ? 0 : Math.abs(seedOf(entry.id)) % MODELS_OF_A_KIND;
    const model = simulatedModel(await mindOf(trial, turn));
    const records = solved
      ? new ModelRecords(join(folder, fileNameOf(name)))
      : unsavedRecords(`${skillOnQuiz} ${turn}`);
    const investigation = await run(trial.settings, model, records);
    if (solved && solutionsIn(await records.read(recordIdOf(model))).length < solved) {
      await recordSolution({ ...investigation, solution: faulty[0] }, records);
    } else outcomes[name] = outcomeOf(investigation);
  }
  return outcomes;
}

function seedOf(text: string): number {
  return createHash('sha256').update(text).digest().readInt32LE();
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
