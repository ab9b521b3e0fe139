import type { InstalledModel } from './servers/server';
import { alwaysThinks } from './thinking';

/** Models that cannot follow an instruction: embedders, rerankers, classifiers, and base models that only continue text. */
const NOT_FOR_CHAT =
  /embed|rerank|bert|minilm|guard|whisper|babbage|davinci|dall-e|moderation|realtime|transcribe|(^|[/:_-])(bge|gte|e5|ocr|base|text|tts|audio|image)([:_.-]|$)|paraphrase|starcoder|codellama:.*code/i;

/** How much a family outdoes others of its size at reading code, in doublings of size. The first match counts. */
const FAMILY_BONUS: [RegExp, number][] = [
  [/llava|moondream|vision|vl\b/i, -1.5],
  [/qwen-?3\.[5-9]|qwen-?3-coder|devstral/i, 1.5],
  [/qwen-?3|qwen-?2\.5-coder|gpt-oss|gemma-?4/i, 1],
  [/codestral|deepseek-coder-v2|qwen-?2\.5|gemma-?3|mistral-small|phi-?4/i, 0.5],
  [/llama-?2|codellama|vicuna/i, -1],
];

/** Past this size a model no longer fits one GPU, and its gains are paid for in minutes. */
const LARGEST_USEFUL_BILLIONS = 35;
const SMALL_BILLIONS = { least: 1.4, most: 10 };
const ASSUMED_BILLIONS = 7;
/** Thinking that cannot be turned off makes every answer several times slower, and hides its log-probabilities. */
const THINKING_PENALTY = 2;

/** The models that can play an agent, the best first. Equals stay in the server's order, which is Ollama's newest first. */
export function rankForReasoning(installed: readonly InstalledModel[]): InstalledModel[] {
  return installed
    .filter(({ name, family }) => !NOT_FOR_CHAT.test(name) && !/bert/i.test(family ?? ''))
    .sort((a, b) => merit(b) - merit(a) || billions(a) - billions(b));
}

/** The models that are worth loading beside `large` for the quick stages, the best first. */
export function rankForFiltering(installed: readonly InstalledModel[], large: InstalledModel): InstalledModel[] {
  const most = Math.min(SMALL_BILLIONS.most, billions(large) / 3);
  return rankForReasoning(installed).filter(
    (model) => sizeOf(model) !== undefined && billions(model) >= SMALL_BILLIONS.least && billions(model) <= most,
  );
}

/** The models that nothing tells apart from `best`, itself included, since their sizes are not known. */
export function lookAlikes(installed: readonly InstalledModel[], best: InstalledModel): InstalledModel[] {
  if (sizeOf(best) !== undefined) return [best];
  return rankForReasoning(installed).filter((model) => model.isCloud === best.isCloud && merit(model) === merit(best));
}

/** Ollama takes names in any case, and a name without a tag to mean `latest`. */
export function findNamed(installed: readonly InstalledModel[], name: string): InstalledModel | undefined {
  const spellings = [name.toLowerCase(), `${name.toLowerCase()}:latest`];
  return installed.find((model) => spellings.includes(model.name.toLowerCase()));
}

function merit(model: InstalledModel): number {
  const bonus = FAMILY_BONUS.find(([family]) => family.test(model.name))?.[1] ?? 0;
  return (
    Math.log2(Math.min(billions(model), LARGEST_USEFUL_BILLIONS)) + bonus - (alwaysThinks(model) ? THINKING_PENALTY : 0)
  );
}

function billions(model: InstalledModel): number {
  return sizeOf(model) ?? ASSUMED_BILLIONS;
}

function sizeOf({ billionsOfParameters, name }: InstalledModel): number | undefined {
  const [, amount, unit] = /[:_-](\d+(?:\.\d+)?)([bm])\b/i.exec(name) ?? [];
  return billionsOfParameters ?? (amount ? Number(amount) / (unit?.toLowerCase() === 'm' ? 1000 : 1) : undefined);
}
