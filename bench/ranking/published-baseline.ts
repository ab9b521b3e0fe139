import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LEVELS, type Level, type Metric } from './metrics';
import type { Result } from './runs';
import { meanOf, METRIC_NAMES, table } from './tables';

/** Lucene rounds document lengths and breaks ties in its own way, so small differences remain. */
const TOLERANCE = 0.02;
const PUBLISHED_NAMES: Record<Metric, string> = {
  map: 'map10',
  mrr: 'mrr10',
  hit1: 'hit1',
  hit5: 'hit5',
  hit10: 'hit10',
  recall100: 'recall100',
};

interface Published {
  sets: Record<string, { all: { cases: number; lucene: Record<Level, Record<string, number>> } }>;
}

/** Checks our plain BM25 against Lucene's figures, where a `baselines.json` beside the cases has a set of this size. */
export async function checkAgainstLucene(
  casesFile: string,
  results: Result[],
): Promise<{ agrees: boolean; text: string } | undefined> {
  const file = join(dirname(casesFile), 'baselines.json');
  if (!existsSync(file)) return undefined;
  const { sets }: Published = JSON.parse(await readFile(file, 'utf8'));
  const lucene = Object.values(sets).find(({ all }) => all.cases === results.length)?.all.lucene;
  if (!lucene) return undefined;
  const rows = LEVELS.flatMap((level) =>
    (Object.entries(PUBLISHED_NAMES) as [Metric, string][]).flatMap(([metric, name]) => {
      const theirs = lucene[level][name];
      return theirs === undefined
        ? []
        : { name: `${level} ${METRIC_NAMES[metric]}`, ours: meanOf(results, level, metric), theirs };
    }),
  );
  const allowed = Math.max(TOLERANCE, 1.5 / results.length);
  const agrees = rows.every(({ ours, theirs }) => Math.abs(ours - theirs) <= allowed);
  const cells = rows.map(({ name, ours, theirs }) => [name, ours.toFixed(3), theirs.toFixed(3)]);
  const verdict = `bm25 ${agrees ? 'agrees' : 'DOES NOT agree'} with Lucene to within ${allowed.toFixed(3)}.`;
  return { agrees, text: `${table(['', 'bm25', 'Lucene'], cells)}\n\n${verdict}` };
}
