// Runs the main job on the bundled example, then opens the extension on it where VS Code is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const workspace = 'example/depot';
const report = 'example/report.txt';

console.log(`Locating "${readFileSync(report, 'utf8').split('\n')[0]}" (${report}) in ${workspace}\n`);
const locate = ['dist/cli.js', 'locate', report, '--workspace', workspace, '--top', '5', ...process.argv.slice(2)];
const { status } = spawnSync(process.execPath, locate, { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

/** On Windows `code` is a batch file, which only a shell can start. */
function openEditor(editor) {
  const words = [
    editor,
    '--new-window',
    `--extensionDevelopmentPath=${resolve()}`,
    resolve(workspace),
    resolve(report),
  ];
  const result =
    process.platform === 'win32'
      ? spawnSync([editor, ...words.slice(1).map((word) => `"${word}"`)].join(' '), { shell: true, stdio: 'ignore' })
      : spawnSync(editor, words.slice(1), { stdio: 'ignore' });
  return result.status === 0;
}

const editors = [
  'code',
  'code-insiders',
  'codium',
  ...(process.platform === 'darwin' ? ['/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code'] : []),
];
console.log(
  editors.some(openEditor)
    ? '\nVS Code is opening on the example. Click Culprit in the activity bar and paste report.txt.'
    : '\nVS Code\'s "code" command was not found. "npm run package" writes a vsix that you can install in it.',
);
