import { execFileSync } from 'node:child_process';
import { temporaryFolder, writeFiles } from '../support/paths';
import { findProgram } from '../support/programs';

export const gitRequirements = [{ present: findProgram('git'), otherwise: 'Install git and put it on PATH.' }];

/** A new git repository in a temporary folder. Each commit is a day after the one before. */
export function newRepository(folder = temporaryFolder()) {
  let day = 0;
  const git = (...options: string[]) => {
    const date = new Date(Date.UTC(2020, 0, day)).toISOString();
    const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgSign=false', 'core.autocrlf=false'];
    return execFileSync('git', ['-C', folder, ...settings.flatMap((setting) => ['-c', setting]), ...options], {
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    }).trim();
  };
  git('init');
  const commit = (message: string, files: Record<string, string> = {}) => {
    day++;
    writeFiles(folder, files);
    git('add', '--all');
    git('commit', '--no-verify', '--message', message);
    return git('rev-parse', 'HEAD');
  };
  return { folder, git, commit, roots: [{ name: 'shop', path: folder }] };
}
