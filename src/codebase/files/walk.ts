import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { join, sep } from 'node:path';
import { languageOf } from '../../languages/languages';
import { messageOf } from '../../protocol/errors';
import { workspaceFile, type WorkspaceRoot } from '../../protocol/workspace';
import type { SourceEntry } from '../source-tree';
import { DeclaredEncodings } from './declared-encodings';
import { IgnoreRules, type Patterns } from './ignore-rules';
import { isBuildFile, isInSourceFolder, isOutputName, isSourceName, isToolFolder } from './path-rules';
import type { Selection } from './selection';
import type { TrackedFiles } from './tracked-files';

/** Bounds on how long a file system's clock stands still, where it keeps fractions of a second and where not. */
const FINE_TICK_MILLISECONDS = 50;
const COARSE_TICK_MILLISECONDS = 2000;

interface Place {
  root: WorkspaceRoot;
  /** Empty for the root itself. */
  relativePath: string;
  /** With every link resolved. */
  realPath: string;
  rules: IgnoreRules;
  declared: DeclaredEncodings;
}

/** One pass over the folders of a workspace. Its calls are synchronous, which is several times faster on a large tree. */
export class Walk {
  readonly entries: SourceEntry[] = [];
  readonly warnings: string[] = [];
  /** The real paths of the roots and of the links that were followed. Each is walked once, under its first name. */
  private readonly claimed = new Set<string>();
  private readonly links: Place[] = [];

  constructor(
    private readonly roots: readonly WorkspaceRoot[],
    private readonly excludes: Patterns,
    private readonly tracked: TrackedFiles,
    private readonly selection?: Selection,
  ) {}

  get metLinks(): boolean {
    return this.links.length > 0;
  }

  run(readableRoots: readonly WorkspaceRoot[]): void {
    const tops = readableRoots.flatMap((root) => {
      const realPath = realpathSync(root.path);
      if (this.claimed.has(realPath)) return [];
      this.claimed.add(realPath);
      const declared = DeclaredEncodings.above(realPath, realPath);
      return [{ root, relativePath: '', realPath, rules: IgnoreRules.above(realPath), declared }];
    });
    for (const top of tops) this.guard(top, () => this.visitFolder(top));
    // Links come last, so that a file goes by its real name. The list grows as linked folders are walked.
    for (const link of this.links) this.guard(link, () => this.followLink(link));
  }

  private visitFolder(folder: Place): void {
    const children = readdirSync(folder.realPath, { withFileTypes: true });
    const prefix = folder.relativePath && `${folder.relativePath}/`;
    const realPrefix = join(folder.realPath, sep);
    const names = children.map(({ name }) => name);
    const declared = folder.declared.within(folder.realPath, names);
    const hasRules = names.includes('.gitignore');
    const rules = hasRules ? folder.rules.within(prefix, join(folder.realPath, '.gitignore')) : folder.rules;
    for (const child of children) {
      if (child.isFile() ? !isSourceName(child.name) : isToolFolder(child.name)) continue;
      const place = {
        root: folder.root,
        relativePath: prefix + child.name,
        realPath: realPrefix + child.name,
        rules,
        declared,
      };
      if (this.selection?.touches(this.fileOf(place)) === false || this.claimed.has(place.realPath)) continue;
      if (!this.isIgnored(place, child)) this.guard(place, () => this.visitChild(place, child, children));
    }
  }

  private visitChild(place: Place, child: Dirent, siblings: readonly Dirent[]): void {
    if (child.isFile()) this.addFile(place);
    else if (isOutputFolder(place, child.name, siblings)) return;
    else if (child.isDirectory()) this.visitFolder(place);
    else if (child.isSymbolicLink()) this.links.push(place);
  }

  private followLink(link: Place): void {
    const target = { ...link, realPath: realpathSync(link.realPath) };
    const overlaps = (path: string): boolean => contains(path, target.realPath) || contains(target.realPath, path);
    if ([...this.claimed].some(overlaps)) return;
    const stats = statSync(target.realPath);
    if (stats.isDirectory()) {
      this.claimed.add(target.realPath);
      this.visitFolder(target);
    } else if (stats.isFile() && isSourceName(link.relativePath.split('/').at(-1)!)) {
      this.claimed.add(target.realPath);
      this.addFile(target);
    }
  }

  private addFile(place: Place): void {
    const file = this.fileOf(place);
    // Of a file that is not read, all that counts is that it exists.
    if (!languageOf(file)) return void this.entries.push({ file, stamp: 'unread' });
    const { size, mtimeMs, ctimeMs, ino } = statSync(place.realPath);
    const isSettled = hasTickedSince(mtimeMs) && hasTickedSince(ctimeMs);
    const stamp = isSettled ? `${size}:${mtimeMs}:${ctimeMs}:${ino}` : `unsettled:${Math.random()}`;
    const encodings = place.declared.of(place.realPath, place.root);
    this.entries.push({ file, stamp: [stamp, ...encodings].join(' '), size, encodings });
  }

  private isIgnored(place: Place, child: Dirent): boolean {
    const ending = child.isFile() ? '' : '/';
    const path = place.relativePath + ending;
    if (this.excludes.ignores(path) || this.excludes.ignores(this.fileOf(place) + ending)) return true;
    return place.rules.ignores(path) && !this.tracked.has(place.realPath);
  }

  /** What vanished during the walk and links that lead nowhere are no loss; anything else unreadable is named. */
  private guard(place: Place, visit: () => void): void {
    try {
      visit();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const file = this.fileOf(place);
      if (file.includes('\ufffd')) this.warnings.push(`Skipped ${file}: its name is not valid UTF-8. Rename it.`);
      else if (code !== 'ENOENT' && code !== 'ELOOP') this.warnings.push(unreadableWarning(file, error));
    }
  }

  private fileOf({ root, relativePath }: Place): string {
    return workspaceFile(this.roots, root, relativePath);
  }
}

export function unreadableWarning(file: string, error: unknown): string {
  const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
  return `Skipped ${file}: it cannot be read (${cause}). Check its permissions.`;
}

/** A folder that is named like output and lies at the top of a module, unless it is a module itself. */
function isOutputFolder({ realPath, relativePath }: Place, name: string, siblings: readonly Dirent[]): boolean {
  const liesBeside = (pattern: RegExp): boolean => siblings.some((sibling) => pattern.test(sibling.name));
  if (name.startsWith('bazel-')) return liesBeside(/^(WORKSPACE|MODULE\.bazel)/);
  if (!isOutputName(name) || !siblings.some((sibling) => isBuildFile(sibling.name))) return false;
  const isUsualOutput = (name === 'target' && liesBeside(/^pom\.xml$/)) || (name === 'build' && liesBeside(/\.gradle/));
  // A module with no source folder may keep its packages at its top, and then each file's package decides.
  const mayBePackage = !isUsualOutput && !liesBeside(/^src$/) && !isInSourceFolder(relativePath.split('/'));
  return !mayBePackage && !readdirSync(realPath).some(isBuildFile);
}

/** Until the clock has moved on, a file could change again and keep its times. */
function hasTickedSince(time: number): boolean {
  return Math.abs(Date.now() - time) > (time % 1000 === 0 ? COARSE_TICK_MILLISECONDS : FINE_TICK_MILLISECONDS);
}

function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}
