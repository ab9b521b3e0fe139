import { readdir, stat } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { xmlText } from '../xml-text';
import { readJunitXml, type TestResult } from './junit-xml';

const REPORT = /(^|\/)(TEST-[^/]*|junit[^/]*|(test-results|(surefire|failsafe)-reports)\/(\w+\/)?[^/]+)\.xml$/;
/** A report in one of these is a test's own sample, or the build's copy of it. */
const HOLDS_NO_REPORTS = /^(\.git|node_modules|(test-)?classes|resources)$/;

/** Runs `work`, and reads the JUnit XML that it wrote under `folder`. Reports that were there before do not count. */
export async function withWrittenResults<Result>(
  folder: string,
  work: () => Promise<Result>,
): Promise<Result & { tests: TestResult[] }> {
  const stale = await findReports(folder);
  const result = await work();
  const tests: TestResult[][] = [];
  for (const [path, time] of [...(await findReports(folder))].sort()) {
    if (stale.get(path) !== time) tests.push(await readJunitXml(xmlText(path)));
  }
  return { ...result, tests: tests.flat() };
}

/** Each report with the time at which it was written. */
async function findReports(top: string): Promise<Map<string, number>> {
  const reports = new Map<string, number>();
  const visit = async (folder: string): Promise<void> => {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() && !HOLDS_NO_REPORTS.test(entry.name)) await visit(path);
      else if (entry.isFile() && entry.name.endsWith('.xml') && REPORT.test(relative(top, path).replaceAll(sep, '/'))) {
        reports.set(path, (await stat(path)).mtimeMs);
      }
    }
  };
  await visit(top);
  return reports;
}
