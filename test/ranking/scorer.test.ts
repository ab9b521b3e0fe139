import { expect, test } from 'vitest';
import { scorerOf } from '../../src/ranking/scorer';
import { FITTED_WEIGHTS } from '../../src/ranking/weights';
import { candidateNamed } from './rank';
import { indexShop } from './shop';

test('a unit adds to the sum, and to the slopes, only where it is above 0', () => {
  const scorer = scorerOf({ linear: { a: 1, b: 2 }, units: [{ bias: -1, worth: 3, weights: [2, -1] }] });
  const at = (...row: number[]) => [scorer.score(Float32Array.from(row)), ...scorer.slopes(Float32Array.from(row))];
  expect(at(0, 1)).toEqual([2, 1, 2]);
  expect(at(2, 1)).toEqual([10, 7, -1]);
});

test('a reason that did not raise the score is not given, unless the report itself says it', async () => {
  const reasonsWith = async (weight: number) => {
    const scorer = { linear: { proseInDoc: weight, methodInProse: weight }, units: [] };
    const report = 'Mailer.sendWelcomeLetter ignores newcomers';
    const options = { weights: { ...FITTED_WEIGHTS, scorer } };
    return (await candidateNamed(await indexShop(), report, 'Mailer.sendWelcomeLetter', options)).reasons.join('; ');
  };
  expect(await reasonsWith(1)).toMatch(/^named in the title.*matches "/);
  expect(await reasonsWith(-1)).toMatch(/^named in the title(?!.*matches ")/);
});
