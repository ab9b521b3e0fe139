import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeReport } from '../../src/report/decode-report';
import { sampleReports } from '../support/paths';

export function formText(file: string) {
  return decodeReport(readFileSync(join(sampleReports, file)));
}

export const expectedForms = JSON.parse(readFileSync(join(sampleReports, 'expected.json'), 'utf8'));

/** The three plain reports with a trace, in the parts that a re-spelling treats differently. */
export const plainForms = ['01-plain-npe', '02-plain-static-init', '03-plain-caused-by-suppressed'].map((name) => {
  const text = formText(`forms/${name}.txt`).trimEnd();
  const [title, prose, trace] = text.split('\n\n') as [string, string, string];
  return { name, text, title, prose, trace };
});
