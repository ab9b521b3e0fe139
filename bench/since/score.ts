// Ranks real reports with a last good version that is constructed from their fixes.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Codebase, IndexedMethod } from '../../src/codebase/codebase';
import { attachSince } from '../../src/engine/attachments/since/attach-since';
import { attachmentOf, type Changes } from '../../src/protocol/attachments';
import { changeFeatures } from '../../src/ranking/signals/changes';
import { readReport } from '../../src/report/read-report';
import { rank } from '../attachments/rank';
import { type Bug, CaseFiles, printTable } from '../attachments/results';
import { attachmentWeightsWithout, refit } from '../attachments/weights';
import { type CaseOptions, isOutOfTime, readCoverageCases } from '../coverage/cases';
import { caseCommand } from '../coverage/options';
import type { Case } from '../ranking/cases';
import { findClone } from '../ranking/clones';
import { runCommand } from '../ranking/command';
import { fileNameOf, INSTALL_DIRECTORY } from '../ranking/locations';
import { hits } from '../ranking/metrics';
import { openCases } from '../ranking/open-cases';
import { construct, type Construction } from './construct';

const REPOSITORIES = [
  'jhy/jsoup',
  'apache/commons-lang',
  'FasterXML/jackson-databind',
  ...['commons-math', 'logging-log4j2', 'maven', 'wicket'].map((name) => `bugs-dot-jar/${name}`),
];
const NEAR_COMMITS = 100;

async function score(options: CaseOptions & { fit?: boolean }): Promise<void> {
  const { repos, cache } = options;
  const constructions = new CaseFiles<Construction | null>(join(cache, 'revisions'));
  const compared = new CaseFiles<Changes>(join(cache, 'changes'));
  const ranked = new CaseFiles<Bug>(join(cache, 'ranked'));
  const cases = readCoverageCases(options).filter((entry) => {
    if (!constructions.has(entry.id))
      constructions.set(entry.id, construct(entry, findClone(repos, entry.repo)) ?? null);
    return constructions.get(entry.id);
  });
  const waiting = cases.filter(({ id }) => !ranked.has(id));
  console.error(`${waiting.length} of ${cases.length} cases to rank`);
  for await (const { case: entry, report, codebase, history, weights } of openCases(waiting, {
    repos,
    cache,
    threads: 1,
  })) {
    if (isOutOfTime(options)) break;
    const { id, repo } = entry;
    const { revision, distance } = constructions.get(id)!;
    const changes = compared.get(id) ?? (await compare(entry, revision, codebase, options));
    compared.set(id, changes);
    const isFaulty = (method: IndexedMethod): boolean => entry.methods.some((faulty) => hits(method, faulty));
    const request = {
      report: readReport(report),
      codebase,
      history,
      weights,
      attachmentWeights: attachmentWeightsWithout(repo),
    };
    const arms = {
      'Report alone': await rank(request, isFaulty),
      'Report and revision': await rank({ ...request, attachments: [changes] }, isFaulty, (clues) => ({
        setting: 'changes',
        features: changeFeatures(changes, clues),
      })),
    };
    ranked.set(id, {
      repo,
      groups: [`${distance > NEAR_COMMITS ? 'over' : 'up to'} ${NEAR_COMMITS} commits back`],
      arms,
    });
  }
  const bugs = cases.flatMap(({ id }) => ranked.get(id) ?? []);
  printTable(bugs);
  if (options.fit) refit(bugs);
}

/** Git is asked about HEAD, and the user's clone is only read. So a second one borrows its objects. */
async function compare(
  { repo, commit }: Case,
  revision: string,
  codebase: Codebase,
  { repos, cache }: CaseOptions,
): Promise<Changes> {
  const path = join(cache, 'clones', fileNameOf(repo));
  if (!existsSync(path)) execFileSync('git', ['clone', '--quiet', '--bare', '--shared', findClone(repos, repo), path]);
  execFileSync('git', ['-C', path, 'update-ref', '--no-deref', 'HEAD', commit]);
  const folders = { roots: [{ name: 'case', path }], installDirectory: INSTALL_DIRECTORY, cacheDirectory: cache };
  const { attachments } = await attachSince(
    { kind: 'since', revision },
    { ...folders, codebase, report: '', onProgress() {} },
  );
  return attachmentOf(attachments, 'changes')!;
}

runCommand(
  caseCommand('npm run bench:since --', REPOSITORIES, '.cache/since')
    .description(
      'Rankings are kept in the folder "ranked" of the cache. Remove it when the ranker or a weight changes.',
    )
    .option('--fit', 'then fit the weights of changes to these rankings')
    .action(score),
);
