import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expandBraces } from '../../protocol/braces';
import type { WorkspaceRoot } from '../../protocol/workspace';
import { decodeSource, encodingNamed } from '../source-text';
import { compilePatterns } from './ignore-rules';
import { repositoryAround } from './tracked-files';

interface Declaration {
  name: string | undefined;
  /** Takes a path below the folder of the declaration. Without it, the declaration is for every file. */
  covers?: (relativePath: string) => boolean;
}

const GRADLE = /^(?:(?!\/\/).)*?\bencoding\s*(?:=|\(|\.set\()?\s*["']([\w-]+)["']/m;

/** The files that can declare the encoding of the sources around them. What the compiler is told comes first. */
const DECLARING_FILES: Record<string, (text: string) => Declaration[]> = {
  'pom.xml': mavenEncoding,
  'build.gradle': matching(GRADLE),
  'build.gradle.kts': matching(GRADLE),
  'build.xml': matching(/<javac\b[^>]*\bencoding\s*=\s*["']([\w-]+)/),
  'gradle.properties': matching(/^[^#\n]*-Dfile\.encoding=([\w-]+)/m),
  '.editorconfig': editorConfigCharsets,
  '.vscode/settings.json': matching(/^(?:(?!\/\/).)*?"files\.encoding"\s*:\s*"(\w+)"/m),
};

/** The encodings that are declared for the files of one folder, nearest first. */
export class DeclaredEncodings {
  private constructor(private readonly declared: readonly { encoding: string; covers(path: string): boolean }[]) {}

  /** What a folder inherits from those above it, up to the top of its repository or else the root's parent. */
  static above(folder: string, root: string): DeclaredEncodings {
    const top = repositoryAround(root) ?? dirname(root);
    const parent = dirname(folder);
    if (folder === top || folder === parent) return new DeclaredEncodings([]);
    return DeclaredEncodings.above(parent, root).within(parent, namesIn(parent));
  }

  /** Adds what a folder declares. `names` are those of its children. */
  within(folder: string, names: readonly string[]): DeclaredEncodings {
    const own = Object.entries(DECLARING_FILES)
      .filter(([file]) => names.includes(file.split('/')[0]!))
      .flatMap(([file, read]) => read(textOf(join(folder, file))))
      .flatMap(({ name, covers }) => {
        const encoding = name && encodingNamed(name);
        const coversPath = (path: string): boolean => covers?.(relative(folder, path).replaceAll(sep, '/')) ?? true;
        return encoding ? { encoding, covers: coversPath } : [];
      });
    return own.length === 0 ? this : new DeclaredEncodings([...own, ...this.declared]);
  }

  /** The user's own choice for the root comes first. Empty where all is UTF-8, which needs no declaration. */
  of(path: string, { encoding: chosen }: WorkspaceRoot): string[] {
    const all = [chosen && encodingNamed(chosen), ...this.declared.map(({ encoding }) => encoding)];
    if (all.every((encoding) => !encoding || encoding === 'utf-8')) return [];
    const applying = all.filter((_, index) => this.declared[index - 1]?.covers(path) ?? true);
    return [...new Set(applying.flatMap((encoding) => encoding || []))];
  }
}

/** The same answer as a walk gives, for one file. */
export function declaredEncodingsOf(path: string, root: WorkspaceRoot): string[] {
  return DeclaredEncodings.above(path, root.path).of(path, root);
}

function matching(pattern: RegExp): (text: string) => Declaration[] {
  return (text) => [{ name: pattern.exec(text)?.[1] }];
}

/** The compiler plugin's own setting overrides the property. Either may refer to another property. */
function mavenEncoding(pom: string): Declaration[] {
  const text = pom.replace(/<!--[^]*?-->/g, '');
  const valueIn = (part: string, tag: string): string | undefined => part.split(`<${tag}>`)[1]?.split('<')[0]?.trim();
  const compiler = /maven-compiler-plugin[^]*?<\/plugin>/.exec(text)?.[0] ?? '';
  const values = [valueIn(compiler, 'encoding'), valueIn(text, 'project.build.sourceEncoding')];
  return values.map((value) => ({ name: value?.replace(/^\$\{(.*)\}$/, (_, tag) => valueIn(text, tag) ?? '') }));
}

/** A later section overrides an earlier one. Its pattern is read as in `.gitignore`, which differs only in braces. */
function editorConfigCharsets(text: string): Declaration[] {
  return text
    .split(/^\s*(?=\[)/m)
    .reverse()
    .flatMap((section) => {
      const glob = /^\[(.+)\]/.exec(section)?.[1];
      const name = /^\s*charset\s*=\s*["']?([\w-]+)/im.exec(section)?.[1];
      if (!glob || !name) return [];
      const patterns = compilePatterns(expandBraces(glob.replace(/\*\*(?=[^/])/g, '**/*')));
      return { name, covers: (path: string) => !path.startsWith('../') && patterns.ignores(path) };
    });
}

// A file or folder that cannot be read declares nothing.

function textOf(path: string): string {
  try {
    return decodeSource(readFileSync(path)).text;
  } catch {
    return '';
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
