import { expect, test } from 'vitest';
import { planLenses } from '../../src/extension/code/lens-plan';

const suspect = (id: string, rank: number, score: number, more = {}) => ({
  id,
  file: 'Cart.java',
  rank,
  score,
  ...more,
});

test('a suspect with next to no chance has no lenses, unless it leads, has a hypothesis or is being followed', () => {
  const suspects = [
    suspect('leader', 1, 0.001),
    suspect('likely', 2, 0.02),
    suspect('unlikely', 3, 0.001),
    suspect('examined', 4, 0.001, { hypothesis: {} }),
    suspect('followed', 5, 0.001),
    suspect('dismissed', 6, 0.001, { hypothesis: { category: 'low' } }),
  ];
  const state = { investigation: { suspects, match: 'good' }, activeStep: { methodId: 'followed' } };
  const lensed = planLenses(state, 'Cart.java').map(({ method }) => method.id);
  expect(lensed).toEqual(['leader', 'likely', 'examined', 'followed']);
});
