import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'vitest';

/** The path of the first of `names` that is on PATH. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find((path) => existsSync(path));
}

export interface Requirement {
  present: unknown;
  /** What is absent and how to get it. */
  otherwise: string;
}

/** A group of tests that needs other programs. Without them it is skipped with advice, or fails when CI=true. */
export function describeWith(requirements: Requirement[], name: string, body: () => void) {
  const advice = requirements.flatMap(({ present, otherwise }) => (present ? [] : [otherwise])).join(' ');
  if (!advice) {
    describe(name, body);
  } else if (process.env.CI === 'true') {
    test(name, () => {
      throw new Error(`A skip is a failure when CI=true. ${advice}`);
    });
  } else {
    process.stderr.write(`Skipped "${name}". ${advice}\n`);
    test.skip(name, () => {});
  }
}
