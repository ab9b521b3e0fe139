import type { InstalledModel } from './servers/server';

/** Room for a model that cannot stop thinking, on top of what its answer may take. */
export const THINKING_TOKENS = 2048;

const KNOWN_THINKERS = /deepseek-r1|qwq|thinking|reasoning|magistral|gpt-oss|^qwen3:(4b|30b|235b)$/i;

/** The models that were seen to think when asked not to, for as long as this process lives. */
const seenThinking = new Set<string>();

export function alwaysThinks(model: InstalledModel): boolean {
  return KNOWN_THINKERS.test(model.name) || seenThinking.has(keyOf(model));
}

export function noteThinking(model: InstalledModel): void {
  seenThinking.add(keyOf(model));
}

/** One server may be able to stop the thinking of a model that another cannot. */
function keyOf({ serverUrl, fingerprint }: InstalledModel): string {
  return `${serverUrl} ${fingerprint}`;
}
