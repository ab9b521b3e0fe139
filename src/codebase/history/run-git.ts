import { execFile } from 'node:child_process';
import { dirname } from 'node:path';

const TIME_LIMIT_MILLISECONDS = 20_000;
const OUTPUT_LIMIT_BYTES = 48 * 1024 * 1024;

/** A repository's own configuration may name programs to run and may change what `git log` prints. These undo both. */
const SETTINGS = [
  'core.fsmonitor=false',
  'core.quotePath=false',
  'log.showSignature=false',
  'log.follow=false',
  'diff.suppressBlankEmpty=false',
];
const LOG_OPTIONS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-notes',
  '--no-renames',
  '--ignore-submodules',
  '--encoding=UTF-8',
  '--relative',
];

/**
 * What `git log` prints in a folder. History is never required, so a failure gives what was printed before it: nothing
 * without git or a repository, and the newest commits when a limit is reached or a partial clone lacks an object.
 */
export function gitLog(folder: string, options: string[], input = ''): Promise<string> {
  const { GIT_DIR: _directory, GIT_WORK_TREE: _workTree, GIT_DIFF_OPTS: _context, ...environment } = process.env;
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  return new Promise((resolve) => {
    const git = execFile(
      'git',
      ['-C', folder, '--no-pager', ...settings, 'log', ...LOG_OPTIONS, ...options],
      {
        // Windows looks for a program in the current folder first, so that must not be the workspace.
        cwd: dirname(process.execPath),
        // A partial clone would fetch its missing objects. Allowing no protocol stops that on older versions too.
        env: { ...environment, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_OPTIONAL_LOCKS: '0' },
        timeout: TIME_LIMIT_MILLISECONDS,
        maxBuffer: OUTPUT_LIMIT_BYTES,
        windowsHide: true,
      },
      (_failure, output) => resolve(output),
    );
    // Git may end before it has read its input, and the callback reports that.
    git.stdin?.on('error', () => {}).end(input);
  });
}
