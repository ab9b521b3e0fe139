import { expandBraces } from '../../protocol/braces';

/**
 * VS Code's `files.exclude` and `search.exclude` in `.gitignore` syntax. A later setting overrides an earlier one,
 * as in the Search view. Patterns that depend on a sibling file cannot be expressed and are left out.
 */
export function gitignorePatterns(...settings: (Record<string, unknown> | undefined)[]): string[] {
  const globs = Object.entries(Object.assign({}, ...settings)).filter(([, isExcluded]) => isExcluded === true);
  return globs.flatMap(([glob]) => expandBraces(glob)).map(anchor);
}

/** To VS Code a bare name means the top of the folder only; to git it means any depth. */
function anchor(glob: string): string {
  return glob.startsWith('**/') ? glob : `/${glob.replace(/^\.?\//, '')}`;
}
