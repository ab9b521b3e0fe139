import { OTHER_LANGUAGES, RESOURCE_ENDINGS, SOURCE_ENDINGS } from '../../languages/endings';

const TEST_FOLDER = /(^|\/)(tests?|systest|src\/(it|test[^/]*|[^/]+Test))\//;
/** Gradle and Android source sets such as `androidTestDebug`, `integration-test` and `integTests`, and Bazel's folder. */
const TEST_SOURCE_SET =
  /(^|\/)(src\/([^/]*[a-z]Test[^/]*|[^/]+[-_]tests?|itests?)\/(java|kotlin|resources)|javatests)\//;

const OUTPUT_FOLDER_NAMES = new Set(['target', 'build', 'out', 'bin']);
const SOURCE_FOLDER_NAMES = new Set(['src', 'source', 'sources', 'java', 'kotlin', 'test', 'tests']);
const BUILD_FILE = /^(pom\.xml|(build|settings)\.gradle(\.kts)?|build\.xml|\.project|.+\.iml)$/;

const LISTED_ENDINGS = [...SOURCE_ENDINGS, ...RESOURCE_ENDINGS, ...OTHER_LANGUAGES.flatMap(({ endings }) => endings)];

/** Code in any language, and resources. Names that start with a dot belong to editors and file managers. */
export function isSourceName(name: string): boolean {
  return !name.startsWith('.') && LISTED_ENDINGS.some((ending) => name.endsWith(ending));
}

/** Folders of version control, editors and package managers, which can hold stale copies of the sources. */
export function isToolFolder(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function isBuildFile(name: string): boolean {
  return BUILD_FILE.test(name);
}

export function isOutputName(name: string): boolean {
  return OUTPUT_FOLDER_NAMES.has(name);
}

/** Whether a path runs through a folder like `src`, below which every name is a package's. */
export function isInSourceFolder(segments: readonly string[]): boolean {
  return segments.some((segment) => SOURCE_FOLDER_NAMES.has(segment));
}

/** Below `src/main/`, a folder named `test` is a package of the product. */
export function isTestFile(file: string): boolean {
  const modulePath = file.split('src/main/', 1)[0]!;
  return TEST_FOLDER.test(modulePath) || TEST_SOURCE_SET.test(modulePath);
}

/**
 * Settles what the folders around a file left open: it lies in a folder named like build output, but outside any
 * source folder. It is a source if that folder is a module with sources of its own, or a part of the file's package.
 */
export function isBuildOutput(relativePath: string, readText: () => string): boolean {
  const folders = relativePath.split('/').slice(0, -1);
  const place = folders.findIndex(
    (name, index) => isOutputName(name) && !isInSourceFolder(folders.slice(0, index)) && !leadsToMain(folders, index),
  );
  if (place < 0) return false;
  const packageName = /^[ \t]*package\s+([^\s;]+)\s*(;|$)/m.exec(readText())?.[1] ?? '';
  return !`.${packageName}`.endsWith(`.${folders.slice(place).join('.')}`);
}

function leadsToMain(folders: readonly string[], index: number): boolean {
  const below = folders.slice(index + 1);
  const source = below.indexOf('src');
  return source >= 0 && !below.slice(0, source).some((name) => /^(generated|tmp$|checkout$|.*classes$)/.test(name));
}
