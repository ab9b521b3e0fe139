// Ranks the bugs that gather.ts ran, with all weights fitted on other repositories.
import { join } from 'node:path';
import { CommitStore } from '../../src/codebase/history/commit-store';
import { historyAt } from '../../src/codebase/history/history';
import { memoize } from '../../src/ranking/collections';
import { type Bug, CaseFiles, printTable } from '../attachments/results';
import { attachmentWeightsWithout, refit } from '../attachments/weights';
import { runCommand } from '../ranking/command';
import { readHeldOutWeights } from '../ranking/held-out';
import { measureArms } from './arms';
import { type CaseOptions, checkedOut, readCoverageCases, runOf } from './cases';
import { caseCommand } from './options';

async function score(options: CaseOptions & { fit?: boolean }): Promise<void> {
  const ranked = new CaseFiles<Bug>(join(options.cache, 'ranked'));
  const heldOut = await readHeldOutWeights();
  const storeOf = memoize((folder: string) => CommitStore.open(`${folder}.commits`));
  const waiting = checkedOut(options, (entry) => !ranked.has(entry.id) && Boolean(runOf(options, entry)));
  for await (const [entry, checkout] of waiting) {
    const { id, repo, commit } = entry;
    const [codebase, store] = [await checkout.moveTo(entry), await storeOf(checkout.folder)];
    const history = await historyAt([{ name: 'case', path: checkout.clone }], commit, store);
    const context = { codebase, history, weights: heldOut(repo), attachmentWeights: attachmentWeightsWithout(repo) };
    ranked.set(id, { repo, arms: await measureArms(entry, runOf(options, entry)!, context) });
    await store.save();
  }
  const bugs = readCoverageCases(options).flatMap(({ id }) => ranked.get(id) ?? []);
  printTable(bugs);
  if (options.fit) refit(bugs);
}

runCommand(
  caseCommand('npm run bench:coverage --')
    .description(
      'Rankings are kept in the folder "ranked" of the cache. Remove it when the ranker or a weight changes.',
    )
    .option('--fit', 'then fit the weights of failing tests and coverage to these rankings')
    .action(score),
);
