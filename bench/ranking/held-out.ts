import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FITTED_WEIGHTS, type Weights } from '../../src/ranking/weights';
import { HELD_OUT_FOLDER } from './locations';

/** Gives the weights that were fitted without a repository. The shipped ones have never seen one that has none. */
export async function readHeldOutWeights(): Promise<(repo: string) => Weights> {
  const read = async <Part>(name: string, shipped: Part): Promise<(repo: string) => Part> => {
    const folds: { repos: string[]; fitted: Part }[] = JSON.parse(await readFile(join(HELD_OUT_FOLDER, name), 'utf8'));
    return (repo) => folds.find(({ repos }) => repos.includes(repo))?.fitted ?? shipped;
  };
  const firstPass = await read('first-pass.json', FITTED_WEIGHTS.firstPass);
  const scorer = await read('scorer.json', FITTED_WEIGHTS.scorer);
  return (repo) => ({ firstPass: firstPass(repo), scorer: scorer(repo) });
}
