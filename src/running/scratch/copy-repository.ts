import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

/** What builds read to stamp a version. The rest of `.git` is large, or can point back at the work tree. */
const OF_REPOSITORY = /^(packed-refs|refs|reftable|shallow)$/;
const OF_WORK_TREE = /^(HEAD|index|sharedindex\.\w+)$/;
/** The settings without which git misreads the repository or its files, by section. None of them runs a program. */
const SETTINGS = {
  core: ['repositoryformatversion', 'filemode', 'symlinks', 'ignorecase', 'precomposeunicode', 'autocrlf'],
  extensions: ['objectformat', 'refstorage'],
};

/**
 * Makes a repository of its own from a `.git`, which in a worktree or a submodule is a file that names the real folder.
 * Git reads the original's objects through `alternates`, and never writes there.
 */
export async function copyRepository(
  source: string,
  copy: string,
  copyEntries: (from: string, names: string[]) => Promise<void>,
): Promise<void> {
  const pointer = /^gitdir: (.*)/.exec(await textOf(source))?.[1];
  const own = pointer ? resolve(dirname(source), pointer) : source;
  const common = resolve(own, (await textOf(join(own, 'commondir'))).trim());
  const [ownNames, commonNames] = await Promise.all([own, common].map((path) => readdir(path).catch(() => [])));
  if (!ownNames?.some((name) => name === 'HEAD')) return;
  await copyEntries(
    own,
    ownNames.filter((name) => OF_WORK_TREE.test(name)),
  );
  await copyEntries(
    common,
    commonNames!.filter((name) => OF_REPOSITORY.test(name)),
  );
  await mkdir(join(copy, 'objects/info'), { recursive: true });
  await writeFile(join(copy, 'objects/info/alternates'), `${join(common, 'objects')}\n`);
  await writeFile(join(copy, 'config'), formatSettings(await textOf(join(common, 'config'))));
}

function formatSettings(config: string): string {
  const sections = Object.entries(SETTINGS).map(([section, keys]) => {
    const lines = config.match(new RegExp(`^[ \\t]*(${keys.join('|')})\\s*=\\s*\\w+`, 'gim')) ?? [];
    return [`[${section}]`, ...lines, ''].join('\n');
  });
  return sections.join('');
}

function textOf(path: string): Promise<string> {
  return readFile(path, 'utf8').catch(() => '');
}
