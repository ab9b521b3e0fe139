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

/** What git printed. History is never required, so a failure is not thrown, and keeps what was printed before it. */
export interface GitOutput {
  text: string;
  /** Why it ended early: git is missing or refuses, a limit was reached, or a partial clone lacks an object. */
  failure?: string;
}

export function gitLog(folder: string, options: string[], input = ''): Promise<GitOutput> {
  return runGit(folder, ['log', ...LOG_OPTIONS, ...options], input);
}

/** Each entry's text by its commit, in a log whose format begins with `%x00%H%n`. One that was cut short is left out. */
export function entriesOf({ text, failure }: GitOutput): Map<string, string> {
  const [, ...parts] = text.split(/\0([0-9a-f]{40,64})\n/);
  const entries = new Map<string, string>();
  for (let at = 0; at < parts.length - (failure ? 2 : 0); at += 2) entries.set(parts[at]!, parts[at + 1]!);
  return entries;
}

export function runGit(
  folder: string,
  words: string[],
  input = '',
  encoding: BufferEncoding = 'utf8',
): Promise<GitOutput> {
  const { GIT_DIR: _directory, GIT_WORK_TREE: _workTree, GIT_DIFF_OPTS: _context, ...environment } = process.env;
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  return new Promise((resolve) => {
    const git = execFile(
      'git',
      ['-C', folder, '--no-pager', ...settings, ...words],
      {
        // Windows looks for a program in the current folder first, so that must not be the workspace.
        cwd: dirname(process.execPath),
        // A partial clone would fetch its missing objects. Allowing no protocol stops that on older versions too.
        env: { ...environment, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_OPTIONAL_LOCKS: '0' },
        encoding,
        timeout: TIME_LIMIT_MILLISECONDS,
        maxBuffer: OUTPUT_LIMIT_BYTES,
        windowsHide: true,
      },
      (error, text, complaint) => resolve(error ? { text, failure: complaint || error.message } : { text }),
    );
    // Git may end before it has read its input, and the callback reports that.
    git.stdin?.on('error', () => {}).end(input);
  });
}
