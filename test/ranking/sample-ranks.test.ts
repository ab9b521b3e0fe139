import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeReport } from '../../src/report/decode-report';
import { indexExample } from '../support/codebase';
import { sampleReports } from '../support/paths';
import { rank } from './rank';

const samples: { file: string; culprit: { name: string; line: number } | null }[] = JSON.parse(
  readFileSync(join(sampleReports, 'expected.json'), 'utf8'),
);

/** The lowest place at which each sample's culprit may stand. Those that are not listed come first. */
const PINNED: Record<string, number> = {
  'forms/01-plain-npe.txt': 17,
  'forms/03-plain-caused-by-suppressed.txt': 22,
  'forms/04-prose-naming-a-method.txt': 8,
  'forms/06-logged-message-only.txt': 19,
  'forms/08-github-issue-form.txt': 17,
  'forms/10-logback.txt': 23,
  'forms/13-class-loader-prefix.txt': 17,
  'forms/14-root-cause-first.txt': 22,
  'forms/15-spring-cglib-proxies.txt': 13,
  'forms/16-bytebuddy-hibernate-proxies.txt': 13,
  'forms/17-json-log.txt': 22,
  'forms/18-kubernetes-prefix.txt': 17,
  'forms/20-email-quoted-wrapped.txt': 17,
  'forms/21-one-line.txt': 22,
  'forms/23-maven-surefire.txt': 4,
  'forms/24-gradle-test-summary.txt': 16,
  'forms/26-sentry.txt': 17,
  'forms/27-github-permalinks.txt': 9,
  'forms/30-german-misleading-trace.txt': 34,
  'forms/31-npe-message-only.txt': 7,
  'forms/32-end-user-prose.txt': 3,
};

test.each(samples.filter(({ culprit }) => culprit))(
  'the culprit of $file keeps its place',
  async ({ file, culprit }) => {
    const ranking = await rank(await indexExample(), decodeReport(readFileSync(join(sampleReports, file))));
    const place = (await ranking.top(1000)).findIndex(
      ({ name, startLine, endLine }) =>
        name === culprit!.name && startLine <= culprit!.line && culprit!.line <= endLine,
    );
    expect(place).not.toBe(-1);
    expect(place + 1).toBeLessThanOrEqual(PINNED[file] ?? 1);
  },
);

test('in a workspace this small, no method that is not the culprit is given four chances in five', async () => {
  for (const { file, culprit } of samples.filter(({ culprit }) => culprit)) {
    const [first] = await (
      await rank(await indexExample(), decodeReport(readFileSync(join(sampleReports, file))))
    ).top(1);
    if (first!.name !== culprit!.name) expect(first!.score, file).toBeLessThan(0.8);
  }
});

test('an everyday word in the title that is also a class name does not outweigh the root cause', async () => {
  const report = readFileSync(join(sampleReports, 'forms/02-plain-static-init.txt'), 'utf8');
  const trace = report.slice(report.indexOf('java.lang.ExceptionInInitializerError'));
  const [first] = await (await rank(await indexExample(), `Foreign orders fail in the function\n\n${trace}`)).top(1);
  expect(first!.name).toBe('ExportTariffs.parse');
});
