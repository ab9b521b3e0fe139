import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Relation } from '../../src/codebase/codebase';
import type { Via } from '../../src/protocol/method';
import { decodeReport } from '../../src/report/decode-report';
import { indexExample } from '../support/codebase';
import { sampleReports } from '../support/paths';
import { rank } from './rank';

interface Sample {
  file: string;
  sameAs?: string;
  culprit: { name: string } | null;
}

const samples: Sample[] = JSON.parse(readFileSync(join(sampleReports, 'expected.json'), 'utf8'));
const rankSample = async (file: string) =>
  rank(await indexExample(), decodeReport(readFileSync(join(sampleReports, file))));
const topOf = async (file: string, count: number) => (await rankSample(file)).top(count);

const RELATIONS: Record<Via, Relation[]> = {
  call: ['callees'],
  caller: ['callers'],
  override: ['overriders'],
  field: ['writers', 'readers'],
};

describe('the sample reports', () => {
  test.each(samples.filter(({ sameAs }) => sameAs))(
    '$file has the top suspect of $sameAs',
    async ({ file, sameAs }) => {
      expect((await topOf(file, 1))[0]?.id).toBe((await topOf(sameAs!, 1))[0]!.id);
    },
  );

  test('the top frame of the root cause comes first, before the frames of its wrapper', async () => {
    const [first] = await topOf('forms/02-plain-static-init.txt', 1);
    expect(first).toMatchObject({ name: 'ExportTariffs.parse' });
    expect(first!.reasons[0]).toBe('top frame of the root cause');
  });

  test('the root cause comes before a wrapper whose message opens the report', async () => {
    expect(await topOf('forms/03-plain-caused-by-suppressed.txt', 1)).toMatchObject([
      { name: 'PriceCalculator.lineTotal' },
    ]);
  });

  test('a trace from another project gives no suspect, and says why', async () => {
    const ranking = await rankSample('forms/33-another-project.txt');
    expect(ranking.match).toBe('none');
    expect(await ranking.top(10)).toEqual([]);
    expect(ranking.warnings.join(' ')).toMatch(/another project/);
  });

  test.each(samples.filter(({ culprit }) => culprit))('$file gives a sound list', async ({ file }) => {
    const codebase = await indexExample();
    const ranking = await rankSample(file);
    const candidates = await ranking.top(1000);
    const scores = candidates.map(({ score }) => score);
    expect(ranking.match).toBe(file.endsWith('end-user-prose.txt') ? 'weak' : 'good');
    expect(scores).toEqual(scores.toSorted((left, right) => right - left));
    expect(scores.reduce((sum, score) => sum + score)).toBeLessThanOrEqual(1);
    expect(scores.at(-1)).toBeGreaterThan(0);
    expect(ranking.files(1000)).toEqual([...new Set(candidates.map((candidate) => candidate.file))]);
    for (const { id, reasons, chain = [] } of candidates.slice(0, 20)) {
      expect(reasons).not.toEqual([]);
      expect(chain.at(-1)?.id ?? id).toBe(id);
      for (const [place, step] of chain.entries()) {
        expect(step.line).toBeGreaterThanOrEqual(step.startLine);
        expect(step.line).toBeLessThanOrEqual(step.endLine);
        // A trace may lead from one frame to the next through a library, where the graph has no edge.
        if (place === 0 || ranking.evidence.frames.some((frame) => frame.id === id)) continue;
        const edges = RELATIONS[step.via!].map((relation) => codebase.neighbours([chain[place - 1]!], relation));
        expect((await Promise.all(edges)).flat().map(({ method }) => method.id)).toContain(step.id);
      }
    }
  });
});
