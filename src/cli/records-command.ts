import { Command } from 'commander';
import { openRecords, summariesOf } from '../engine/services';
import { recordLines } from '../export/model-record';
import { CulpritError } from '../protocol/errors';
import { print, printable, printJson } from './terminal';

interface RecordsFlags {
  reset?: string;
  cacheDir?: string;
  json?: boolean;
}

export function recordsCommand(): Command {
  return new Command('records')
    .description('show how far each model is trusted on this machine')
    .option('--reset <model>', "forget this model's record, so that it takes the quiz again")
    .option('--cache-dir <dir>', 'the folder that was given to locate')
    .option('--json', 'print the records as JSON')
    .action(runRecords);
}

async function runRecords({ reset, cacheDir, json }: RecordsFlags): Promise<void> {
  const records = openRecords(cacheDir);
  if (reset !== undefined) {
    const meant = (await summariesOf(records)).filter(({ name, id }) => name === reset || id === reset);
    if (meant.length === 0)
      throw new CulpritError('input', `There is no record of ${reset}. "culprit records" lists them.`);
    for (const { id } of meant) await records.reset(id);
  }
  const summaries = await summariesOf(records);
  if (json) return printJson(summaries);
  const blocks = summaries.map((record) => [record.name, ...recordLines(record)].join('\n    '));
  await print(printable(`${blocks.join('\n\n') || 'No model has a record yet.'}\n`));
}
