import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/ranking/random';
import { encodeSignals } from '../../bench/ranking/saved-signals';
import { scorerOf } from '../../src/ranking/scorer';
import { start } from '../support/command-line';
import { installDirectory, temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';

const python = ['python3', '/usr/bin/python3'].find((name) => spawnSync(name, ['-c', 'import numpy']).status === 0);
const PRESENT = { linear: { isStatic: 1 }, units: [] };
const FEATURES = ['isStatic', 'isPublic', 'pointedAt'];

/** Fits on cases of two methods, of which `rowsOf` gives the faulty one first. */
async function fit(rowsOf: (repo: string, flip: () => number) => number[][], ...flags: string[]) {
  const random = seededRandom(1);
  const groups = Object.fromEntries(FEATURES.map((name) => [name, 'shape']));
  const places = [0, -1].map((target) => ({ file: `${target}`, target, logOdds: 0 }));
  const files = Array.from({ length: 1200 }, (_, id) => {
    const repo = id % 2 ? 'shop' : 'till';
    const values = Float32Array.from(rowsOf(repo, () => Math.round(random())).flat());
    const heading = { id: `${id}`, repo, kind: 'NL', faultyFiles: ['0'], targets: 1, groups, places };
    return [`${id}.signals`, encodeSignals(heading, values)];
  });
  const folders = [
    temporaryFolder(Object.fromEntries(files)),
    temporaryFolder({ 'scorer.json': JSON.stringify(PRESENT) }),
    temporaryFolder({ 'scorer.json': '[]' }),
  ];
  const words = ['-B', join(installDirectory, 'bench/ranking/fitting/fit.py'), 'scorer', ...folders, ...flags];
  const run = await start(python!, words).ended;
  const [shipped, heldOut] = folders
    .slice(1)
    .map((folder) => JSON.parse(readFileSync(join(folder, 'scorer.json'), 'utf8')));
  return {
    complaint: run.stderr,
    shipped,
    without: (repo: string) => heldOut.find(({ repos }) => repos.includes(repo)).fitted,
  };
}

const scoreOf = (network, ...row: number[]) => scorerOf(network).score(Float32Array.from(row));

describeWith([{ present: python, otherwise: 'Install Python 3 with NumPy.' }], 'the fit', () => {
  test('learns what no weighted sum can, in a form that the ranking reads, and keeps least weights', async () => {
    const { shipped } = await fit((_, flip) => {
      const [faulty, sound] = [flip(), flip()];
      return [
        [faulty, 1 - faulty, 0],
        [sound, sound, flip()],
      ];
    }, '--force');
    const [mixed, alike] = [
      [scoreOf(shipped, 0, 1, 0), scoreOf(shipped, 1, 0, 0)],
      [scoreOf(shipped, 0, 0, 0), scoreOf(shipped, 1, 1, 0)],
    ];
    expect(Math.min(...mixed)).toBeGreaterThan(Math.max(...alike));
    expect(scoreOf(shipped, 0, 0, 1) - scoreOf(shipped, 0, 0, 0)).toBeCloseTo(2, 2);
  });

  const contrary = (repo: string) => [
    [Number(repo === 'shop'), 0, 0],
    [Number(repo !== 'shop'), 0, 0],
  ];

  test("a repository's own cases play no part in its scorer", async () => {
    const { shipped, without } = await fit(contrary, '--force');
    expect(scoreOf(without('till'), 1, 0, 0)).toBeGreaterThan(scoreOf(without('till'), 0, 0, 0));
    expect(scoreOf(without('shop'), 1, 0, 0)).toBeLessThan(scoreOf(without('shop'), 0, 0, 0));
    // Each left-out leader was wrong, and the calibration knows it.
    expect(shipped.calibration.offset).toBeLessThan(-0.5);
  });

  test('one that ranks worse than the present one is not written', async () => {
    expect(await fit(contrary)).toMatchObject({
      shipped: PRESENT,
      complaint: expect.stringMatching(/nothing was written/),
    });
  });
});
