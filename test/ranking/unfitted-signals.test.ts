import { expect, test } from 'vitest';
import { gatherClues } from '../../src/ranking/clues';
import { labels } from '../../src/ranking/signals/labels';
import type { Signal } from '../../src/ranking/signals/signal';
import { verboseLog } from '../../src/ranking/signals/verbose-log';
import { readReport } from '../../src/report/read-report';
import { indexInline } from '../support/codebase';
import { candidateNamed } from './rank';
import { indexShop, TRACE } from './shop';

async function moved(signal: Signal, codebase, text: string) {
  const { logOdds } = signal.read(await gatherClues(readReport(text), codebase, false));
  return Object.fromEntries(
    codebase.methods.map((method) => [method.name, logOdds?.(method)]).filter(([, value]) => value),
  );
}

test('a label speaks for the file that holds just that string', async () => {
  const codebase = await indexInline({
    'Spacing.kt': 'class Spacing {\n  fun id() = "no-gaps"\n  fun visit() {}\n}',
    'Wrapping.kt': 'class Wrapping {\n  fun id() = "no-gaps-left"\n}',
  });
  expect(await moved(labels, codebase, 'standard:no-gaps fires twice')).toEqual({
    'Spacing.id': 2.5,
    'Spacing.visit': 2.5,
  });
  expect(await moved(labels, codebase, 'It has no gaps, nor well-known ones')).toEqual({});
  expect((await candidateNamed(codebase, 'no-gaps fires twice', 'Spacing.visit')).reasons).toContain(
    'its file defines "no-gaps"',
  );
});

test('the writers of a long debug log stand back for a trace, unless they are near its top', async () => {
  const log = (level: string, count: number) =>
    Array.from(
      { length: count },
      (_, line) => `10:00:0${line}.000 [main] ${level} shop.${line ? 'Blocks' : 'Cart'} - Step ${line}\n`,
    ).join('');
  const codebase = await indexShop();
  expect(await moved(verboseLog, codebase, log('DEBUG', 6) + TRACE)).toEqual({ 'Blocks.read': -2.5 });
  for (const text of [log('DEBUG', 6), log('DEBUG', 2) + TRACE, log('WARN', 6) + TRACE]) {
    expect(await moved(verboseLog, codebase, text)).toEqual({});
  }
});
