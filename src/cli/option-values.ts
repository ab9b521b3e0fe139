import { InvalidArgumentError } from 'commander';
import { MODEL_STAGES, type ModelStage } from '../protocol/investigation';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function positiveInteger(value: string): number {
  if (!/^\d{1,9}$/.test(value) || Number(value) === 0) {
    throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  }
  return Number(value);
}

export function stageList(value: string, earlier: ModelStage[] = []): ModelStage[] {
  const names = value.split(',').flatMap((name) => name.trim() || []);
  const stages = names.map((name) => {
    const stage = MODEL_STAGES.find((known) => known === name);
    if (!stage) throw new InvalidArgumentError(`The stages that can be skipped are ${MODEL_STAGES.join(', ')}.`);
    return stage;
  });
  return [...earlier, ...stages];
}
