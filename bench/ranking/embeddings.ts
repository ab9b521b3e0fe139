import { Command } from 'commander';
import { Ollama } from 'ollama';
import type { Codebase } from '../../src/codebase/codebase';
import type { Candidate } from '../../src/protocol/investigation';
import { bestOf, sumOf } from '../../src/ranking/collections';
import { rankMethods } from '../../src/ranking/ranker';
import { readReport } from '../../src/report/read-report';
import { readCases, type Subset } from './cases';
import { listOf, runCommand, wholeNumber } from './command';
import { DEPTH, listsOf } from './metrics';
import { openCases, type OpenOptions } from './open-cases';
import { resultOf, type Result } from './runs';
import { mean } from './statistics';
import { comparisonOf, overviewOf } from './tables';

/** What one standard deviation of similarity adds to a method's log-odds. The last leaves the order to it alone. */
const WEIGHTS = [0, 0.125, 0.25, 0.5, 1, 1000];
const MAX_CHARACTERS = 600;

interface EmbeddingOptions extends Subset, OpenOptions {
  model: string;
  host: string;
  top: number;
}

runCommand(
  new Command('npx tsx bench/ranking/embeddings.ts')
    .description('Measures what the ranking would gain if embeddings reordered its first methods, and at what cost.')
    .argument('<cases>', 'a file with one case a line')
    .requiredOption('--repos <folder>', "the clones of the cases' repositories")
    .requiredOption('--model <name>', 'an embedding model that Ollama has')
    .option('--host <url>', 'the Ollama server', 'http://127.0.0.1:11434')
    .option('--top <count>', 'how many methods are embedded for each report', wholeNumber, 30)
    .option('--smoke', 'only the cases marked smoke')
    .option('--only <names>', 'only these repositories or case ids', listOf())
    .option('--cache <folder>', 'for indexes and history')
    .option('--keep-indexes', 'keep an index for each commit')
    .action(experiment),
);

async function experiment(casesFile: string, options: EmbeddingOptions): Promise<void> {
  const ollama = new Ollama({ host: options.host });
  const runs = WEIGHTS.map((weight): [string, Result[]] => [`weight ${weight}`, []]);
  const seconds: number[] = [];
  for await (const { case: entry, codebase, history, weights, ...open } of openCases(
    await readCases(casesFile, options),
    options,
  )) {
    const report = readReport(open.report);
    const candidates = await (await rankMethods({ report, codebase, history, weights })).top(DEPTH);
    const first = candidates.slice(0, options.top);
    const texts = [
      report.prose || report.text,
      ...(await Promise.all(first.map((method) => describe(method, codebase)))),
    ];
    const started = performance.now();
    const reply = await ollama.embed({
      model: options.model,
      input: texts.map((text) => text.slice(0, MAX_CHARACTERS)),
    });
    seconds.push((performance.now() - started) / 1000);
    const similarities = standardizedSimilarities(reply.embeddings);
    WEIGHTS.forEach((weight, run) => {
      const scoreOf = (method: Candidate): number =>
        Math.log(method.score) + weight * similarities[first.indexOf(method)]!;
      runs[run]![1].push(
        resultOf(entry, listsOf([...bestOf(first, scoreOf, first.length), ...candidates.slice(first.length)])),
      );
    });
    console.error(`${seconds.length} ${entry.id}`);
  }
  const [[name, best]] = bestOf(runs.slice(1), ([, results]) => sumOf(results, ({ method }) => method.mrr), 1) as [
    [string, Result[]],
  ];
  console.log(`${overviewOf(runs)}\n\n${name} against none:\n\n${comparisonOf(best, runs[0]![1])}\n`);
  console.log(`Embedding took ${mean(seconds).toFixed(1)} s a report.`);
}

/** The method's class, name and code, with identifiers split, since a sentence model knows words. */
async function describe({ id, file, name }: Candidate, codebase: Codebase): Promise<string> {
  const { start, end } = codebase.method(id)!.outline;
  const text = `${file.split('/').at(-2) ?? ''} ${name} ${(await codebase.text(file)).slice(start, end)}`;
  return text.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, ' ');
}

/** Ollama's vectors have length 1, so their product is their cosine. */
function standardizedSimilarities([query = [], ...vectors]: number[][]): number[] {
  const cosines = vectors.map((vector) => sumOf(vector.entries(), ([index, value]) => value * query[index]!));
  const center = mean(cosines);
  const deviation = Math.sqrt(mean(cosines.map((cosine) => (cosine - center) ** 2))) || 1;
  return cosines.map((cosine) => (cosine - center) / deviation);
}
