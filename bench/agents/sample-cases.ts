import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WorkspaceIndex } from '../../src/codebase/workspace-index';
import { FITTED_WEIGHTS } from '../../src/ranking/weights';
import { INSTALL_DIRECTORY } from '../ranking/locations';
import type { OpenCase } from '../ranking/open-cases';

const REPORTS = join(INSTALL_DIRECTORY, 'test/fixtures/reports');
/** One report for each bug of the example project whose culprit is in no stack trace. */
const OFF_THE_TRACE = ['01-plain-npe', '04-prose-naming-a-method', '06-logged-message-only'];

interface Expected {
  file: string;
  bug: string;
  culprit: { file: string; name: string; methodLines: [number, number] };
}

export async function* openSampleCases(cacheDirectory: string): AsyncGenerator<OpenCase> {
  const expected: Expected[] = JSON.parse(await readFile(join(REPORTS, 'expected.json'), 'utf8'));
  const roots = [{ name: 'depot', path: join(INSTALL_DIRECTORY, 'example/depot') }];
  const index = await WorkspaceIndex.open({ installDirectory: INSTALL_DIRECTORY, roots, cacheDirectory });
  try {
    await index.refresh();
    for (const { file, bug, culprit } of expected.filter(({ file }) =>
      OFF_THE_TRACE.some((name) => file.includes(name)),
    )) {
      const report = await readFile(join(REPORTS, file), 'utf8');
      const [startLine, endLine] = culprit.methodLines;
      const truth = {
        files: [culprit.file],
        methods: [{ file: culprit.file, name: culprit.name, startLine, endLine }],
      };
      const entry = { id: bug, repo: 'depot', commit: '', title: '', body: report, kind: 'sample', ...truth };
      yield { case: entry, report, codebase: index.codebase, blobs: new Map(), weights: FITTED_WEIGHTS };
    }
  } finally {
    await index.close();
  }
}
