// Runs the extension-host suite in desktop VS Code, which `@vscode/test-electron` downloads: npm run test:desktop.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { engines } from '../../package.json';
import { prepareHostSuite } from './host-setup';
import { projectFolder } from './launch-editor';

/**
 * This version of the runner looks for a program name that VS Code for macOS no longer has, and the next one needs
 * Node 22. So macOS tests the oldest VS Code that the extension supports, and the other systems the newest.
 */
const version = process.platform === 'darwin' ? engines.vscode.replace('^', '') : 'stable';

async function main() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'culprit-')));
  const { suite, workspace, userSettings, close } = await prepareHostSuite(folder);
  const profile = join(folder, 'profile');
  mkdirSync(join(profile, 'User'), { recursive: true });
  writeFileSync(join(profile, 'User', 'settings.json'), JSON.stringify(userSettings));
  try {
    await runTests({
      version,
      extensionDevelopmentPath: projectFolder,
      extensionTestsPath: suite,
      extensionTestsEnv: { CULPRIT_CACHE_DIR: join(folder, 'cache') },
      launchArgs: [workspace, `--user-data-dir=${profile}`, '--disable-extensions'],
    });
  } finally {
    await close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
