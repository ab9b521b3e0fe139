import { SaxesParser } from 'saxes';

export interface TestResult {
  className: string;
  /** As the runner spells it, with any parameters. */
  name: string;
  outcome: 'passed' | 'failed' | 'skipped';
  /** The exception and its stack. Empty unless it failed. */
  failure: string;
}

const OUTCOMES: Record<string, TestResult['outcome']> = { failure: 'failed', error: 'failed', skipped: 'skipped' };

export function isJunitXml(text: string): boolean {
  return /^\s*(<\?xml[^>]*>\s*)?(<!--[^]*?-->\s*)?<test(suites?|case)[\s>]/.test(text.slice(0, 5000));
}

/** The tests of a JUnit XML report. One that was cut short gives those that it holds. */
export async function readJunitXml(pieces: AsyncIterable<string> | Iterable<string>): Promise<TestResult[]> {
  const parser = new SaxesParser();
  const results: TestResult[] = [];
  let [open, suite, heading] = [undefined as TestResult | undefined, '', undefined as string | undefined];
  const addText = (text: string): void => {
    if (open && heading !== undefined) open.failure += text;
  };
  // Runners write whatever a test printed, also characters that XML forbids.
  parser.on('error', () => undefined);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'testsuite') suite = attributes.name ?? '';
    if (name === 'testcase') {
      open = { className: attributes.classname ?? suite, name: attributes.name ?? '', outcome: 'passed', failure: '' };
    } else if (open?.outcome === 'passed' && Object.hasOwn(OUTCOMES, name)) {
      open.outcome = OUTCOMES[name]!;
      if (open.outcome === 'failed') heading = [attributes.type, attributes.message].filter(Boolean).join(': ');
    }
  });
  parser.on('closetag', ({ name }) => {
    if (open && heading !== undefined) open.failure = withHeading(open.failure.trim(), heading);
    heading = undefined;
    if (open && name === 'testcase') results.push(open);
    if (name === 'testcase') open = undefined;
  });
  for await (const text of pieces) parser.write(text);
  return open?.outcome === 'failed' ? [...results, open] : results;
}

/** Some runners put only the frames in the element, or nothing. */
function withHeading(text: string, heading: string): string {
  return text === '' || text.startsWith('at ') ? `${heading}\n\t${text}`.trim() : text;
}

/** Failed tests as a bug report, in the form that a build prints them. */
export function failuresAsReport(failed: readonly TestResult[]): string {
  return failed.map(({ className, name, failure }) => `${className} > ${name} FAILED\n${failure}`).join('\n\n');
}
