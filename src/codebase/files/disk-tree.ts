import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CulpritError, messageOf } from '../../protocol/errors';
import { splitWorkspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import type { SourceEntry, SourceTree } from '../source-tree';
import { compilePatterns, type Patterns } from './ignore-rules';
import { Selection } from './selection';
import { TrackedFiles } from './tracked-files';
import { Walk } from './walk';

/** The sources under folders on disk. */
export class DiskTree implements SourceTree {
  private readonly excludes: Patterns;
  private readonly tracked = new TrackedFiles();

  constructor(
    private readonly roots: readonly WorkspaceRoot[],
    excludes: readonly string[],
  ) {
    this.excludes = compilePatterns(excludes);
  }

  /** A look at some files walks down to them under the same rules, so that it agrees with a look at all. */
  async list(files?: readonly string[]): Promise<{ entries: SourceEntry[]; warnings: string[] }> {
    const problems = this.roots.flatMap(({ path }) => problemWithRoot(path) ?? []);
    if (problems.length === this.roots.length) {
      throw new CulpritError(
        'input',
        `${problems[0] ?? 'No folder is open.'} Choose the folder of a Java or Kotlin project.`,
      );
    }
    const selection = files && new Selection(files);
    let walk = this.walk(selection);
    // Of several links to one place only the first counts, and it takes the whole walk to tell which that is.
    if (selection && walk.metLinks) walk = this.walk();
    const entries = walk.entries.filter(({ file }) => selection?.includes(file) ?? true);
    return { entries, warnings: [...problems, ...walk.warnings] };
  }

  async read(file: string): Promise<Uint8Array> {
    const { root, relativePath } = splitWorkspaceFile(this.roots, file)!;
    return readFileSync(join(root.path, relativePath));
  }

  private walk(selection?: Selection): Walk {
    const walk = new Walk(this.roots, this.excludes, this.tracked, selection);
    walk.run(this.roots.filter(({ path }) => !problemWithRoot(path)));
    return walk;
  }
}

function problemWithRoot(path: string): string | undefined {
  try {
    if (!existsSync(path)) return `The folder ${path} does not exist.`;
    if (!statSync(path).isDirectory()) return `${path} is a file, not a folder.`;
    readdirSync(path);
    return undefined;
  } catch (error) {
    return `The folder ${path} cannot be read (${messageOf(error)}).`;
  }
}
