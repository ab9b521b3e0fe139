import ignore, { type Ignore } from 'ignore';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeSource } from '../source-text';
import { isOutputName } from './path-rules';

/** Git matches without regard to case where file systems usually do. */
const OPTIONS = { ignorecase: process.platform !== 'linux', allowRelativePaths: true };

/** Patterns in `.gitignore` syntax. A folder's path ends in a slash. */
export type Patterns = Pick<Ignore, 'ignores'>;

export function compilePatterns(patterns: readonly string[]): Patterns {
  // The library cuts up and remembers every path, even when it has no rule.
  return patterns.length > 0 ? ignore(OPTIONS).add(patterns) : { ignores: () => false };
}

/** The `.gitignore` files that bear on one folder, as one list in which the last rule that matches decides. */
export class IgnoreRules {
  private readonly rules: Patterns;

  /** @param rootPrefix The path from the top of the repository to the root, empty or ending in a slash. */
  private constructor(
    private readonly patterns: readonly string[],
    private readonly rootPrefix: string,
  ) {
    this.rules = compilePatterns(patterns);
  }

  /** The rules that a root inherits from the repository around it. One that is itself ignored was opened on purpose. */
  static above(root: string): IgnoreRules {
    const none = new IgnoreRules([], '');
    const names: string[] = [];
    let top = root;
    for (; !existsSync(join(top, '.git')); top = dirname(top)) {
      if (top === dirname(top)) return none;
      names.unshift(basename(top));
    }
    const patterns = [
      ...readPatterns(join(top, '.git', 'info', 'exclude'), 0),
      ...names.flatMap((_, depth) => readPatterns(join(top, ...names.slice(0, depth), '.gitignore'), depth)),
    ];
    const rootPrefix = names.map((name) => `${name}/`).join('');
    const inherited = new IgnoreRules(patterns, rootPrefix);
    return rootPrefix && inherited.ignores('') ? none : inherited;
  }

  /** Adds the `.gitignore` of the folder at `prefix`, which is empty or ends in a slash. */
  within(prefix: string, gitignore: string): IgnoreRules {
    const depth = (this.rootPrefix + prefix).split('/').length - 1;
    return new IgnoreRules([...this.patterns, ...readPatterns(gitignore, depth)], this.rootPrefix);
  }

  /** A folder's path ends in a slash. */
  ignores(relativePath: string): boolean {
    return this.rules.ignores(this.rootPrefix + relativePath);
  }
}

function readPatterns(path: string, depth: number): string[] {
  try {
    const lines = decodeSource(readFileSync(path)).text.split(/\r\n|\r|\n/);
    const patterns = lines.filter((line) => line.trim() !== '' && !line.startsWith('#'));
    return sparingPackages(patterns).map((pattern) => fromTop(pattern, depth));
  } catch {
    // Git, too, goes on without an ignore file that is absent or unreadable.
    return [];
  }
}

/**
 * A bare `build/` is meant for build output, and projects commit a package of that name in spite of it. Such a rule
 * moves to the front with an exception for packages, where any rule that names one still overrides it.
 */
function sparingPackages(patterns: readonly string[]): string[] {
  const nameIn = (pattern: string): string => /^(?:\*\*\/)?(\w+)\/?\s*$/.exec(pattern)?.[1] ?? '';
  const bare = patterns.filter((pattern) => isOutputName(nameIn(pattern)));
  return [
    ...bare.flatMap((pattern) => [pattern, `!**/src/**/${nameIn(pattern)}/`]),
    ...patterns.filter((pattern) => !bare.includes(pattern)),
  ];
}

/** Rules only meet paths below their own folder, so wildcards can stand for its names, which then need no escaping. */
function fromTop(pattern: string, depth: number): string {
  if (depth === 0) return pattern;
  const negation = pattern.startsWith('!') ? '!' : '';
  const body = pattern.slice(negation.length);
  const isAnchored = body.trimEnd().slice(0, -1).includes('/');
  return `${negation}/${'*/'.repeat(depth)}${isAnchored ? body.replace(/^\//, '') : `**/${body}`}`;
}
