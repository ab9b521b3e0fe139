import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { start } from '../support/command-line';
import { exampleWorkspace, installDirectory, sampleReports, temporaryFolder } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';

const INSTALL_TIMEOUT = 600_000;
const requirements = [
  { present: findProgram('git') && existsSync(join(installDirectory, '.git')), otherwise: 'Run it in a git clone.' },
  { present: process.env.npm_execpath, otherwise: 'Run it through "npm test".' },
];

const git = (cwd, ...words) => execFileSync('git', words, { cwd, encoding: 'utf8' });

async function npm(cwd, ...words) {
  const run = await start(process.execPath, [process.env.npm_execpath, ...words], { cwd }).ended;
  expect(run.code, run.stderr).toBe(0);
  return run;
}

/** What a fresh clone would hold if the work tree were committed. */
function copyOfSources() {
  const copy = temporaryFolder();
  for (const file of git(installDirectory, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split(
    '\0',
  )) {
    if (file && existsSync(join(installDirectory, file))) cpSync(join(installDirectory, file), join(copy, file));
  }
  return copy;
}

async function checkInstalledFrom(source) {
  const project = temporaryFolder({ 'package.json': '{}' });
  await npm(project, 'install', '--prefer-offline', source);
  const report = join(sampleReports, 'forms/02-plain-static-init.txt');
  const place = ['--workspace', exampleWorkspace, '--cache-dir', temporaryFolder()];
  const run = await npm(project, 'exec', '--no', '--', 'culprit', 'locate', report, ...place, '--no-model', '--json');
  expect(run.json().suspects[0].name).toBe('ExportTariffs.parse');

  const installed = join(project, 'node_modules/culprit');
  expect(readdirSync(join(installed, 'prompts'))).toEqual(readdirSync(join(installDirectory, 'prompts')));
  expect(readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain('@langchain/langgraph');
}

describeWith(requirements, 'the command line, installed outside the checkout', () => {
  test('from npm pack', { timeout: INSTALL_TIMEOUT }, async () => {
    const sources = copyOfSources();
    symlinkSync(join(installDirectory, 'node_modules'), join(sources, 'node_modules'), 'junction');
    await npm(sources, 'pack');
    await checkInstalledFrom(
      join(
        sources,
        readdirSync(sources).find((name) => name.endsWith('.tgz')),
      ),
    );
  });

  test('from a git URL', { timeout: INSTALL_TIMEOUT }, async () => {
    const sources = copyOfSources();
    git(sources, 'init', '--quiet');
    git(sources, 'add', '.');
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    git(sources, ...identity, 'commit', '--quiet', '--message', 'Snapshot');
    await checkInstalledFrom(`git+${pathToFileURL(sources)}`);
  });
});
