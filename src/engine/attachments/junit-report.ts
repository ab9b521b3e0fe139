import { CulpritError } from '../../protocol/errors';
import { failuresAsReport, isJunitXml, readJunitXml } from '../../running/results/junit-xml';

/** JUnit XML becomes its failures, without the properties and the passing tests round them. Other text stays. */
export async function withoutJunitXml(report: string): Promise<string> {
  if (!isJunitXml(report)) return report;
  const tests = await readJunitXml([report.trimStart()]);
  const failed = tests.filter(({ outcome }) => outcome === 'failed');
  if (failed.length > 0) return failuresAsReport(failed);
  throw new CulpritError(
    'input',
    'The report is JUnit XML in which no test failed. Give the report of a run that failed.',
  );
}
