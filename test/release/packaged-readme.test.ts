import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagedReadme } from '../../scripts/packaged-readme.mjs';
import { installDirectory } from '../support/paths';

test('relative images go, relative links become paths, and web links stay', () => {
  const readme = '![A panel](docs/a.png)\n\nSee [speed](docs/b.md#speed), [below](#c) and [d](https://example.com).';
  expect(packagedReadme(readme)).toBe('See speed (`docs/b.md`), [below](#c) and [d](https://example.com).');
});

test("the project's README is packed with no relative address", () => {
  const packed = packagedReadme(readFileSync(join(installDirectory, 'README.md'), 'utf8'));
  expect(packed).not.toMatch(/\]\((?!https?:|#)|<img/);
});
