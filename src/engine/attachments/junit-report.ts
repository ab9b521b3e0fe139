import { CulpritError } from '../../protocol/errors';
import { failuresAsReport, isJunitXml, readJunitXml } from '../../running/results/junit-xml';
import { xmlText } from '../../running/xml-text';

/** JUnit XML becomes its failures, without the properties and the passing tests round them. Other text stays. */
export async function withoutJunitXml(report: string): Promise<string> {
  return isJunitXml(report) ? failuresIn([report.trimStart()]) : report;
}

/** The failures in a file of JUnit XML, which what its tests printed can make larger than any report. */
export async function junitReportAt(path: string): Promise<string | undefined> {
  for await (const start of xmlText(path)) return isJunitXml(start) ? failuresIn(xmlText(path)) : undefined;
  return undefined;
}

async function failuresIn(xml: AsyncIterable<string> | Iterable<string>): Promise<string> {
  const tests = await readJunitXml(xml);
  const failed = tests.filter(({ outcome }) => outcome === 'failed');
  if (failed.length > 0) return failuresAsReport(failed);
  throw new CulpritError(
    'input',
    'The report is JUnit XML in which no test failed. Give the report of a run that failed.',
  );
}
