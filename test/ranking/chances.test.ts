import { expect, test } from 'vitest';
import { type Calibration, oddsAgainstLeader } from '../../src/ranking/chances';

function chancesOf(logOdds: number[], calibration?: Calibration, workspaceMethods = 5000) {
  const methods = logOdds.map((score) => ({ score }));
  const odds = methods.map(oddsAgainstLeader(methods, ({ score }) => score, workspaceMethods, calibration));
  return odds.map((own) => own / odds.reduce((sum, each) => sum + each));
}

const HALF = [Math.log(4), Math.log(2), 0, 0];

test('without a calibration the chances are those of a softmax', () => {
  expect(chancesOf(HALF)).toEqual([0.5, 0.25, 0.125, 0.125].map((chance) => expect.closeTo(chance, 3)));
});

test("the leader's log-odds follow the fitted line, and the order stays", () => {
  const chances = chancesOf(HALF, { offset: Math.log(1.5), slope: 1 });
  expect(chances[0]).toBeCloseTo(0.6, 3);
  expect(chances).toEqual(chances.toSorted((left, right) => right - left));
  expect(chancesOf([Math.log(9), 0], { offset: 0, slope: Math.log(6) / Math.log(9) })[0]).toBeCloseTo(6 / 7, 3);
});

test('ties stay ties, and a lone method is sure', () => {
  expect(chancesOf([2, 2], { offset: 1, slope: 1 })).toEqual([0.5, 0.5]);
  expect(chancesOf([2], { offset: -1, slope: 0.8 })).toEqual([1]);
});

test('the same lead says less in a small workspace', () => {
  expect(chancesOf(HALF, undefined, 70)[0]).toBeLessThan(0.4);
});
