import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { readReport } from '../../src/report/read-report';
import { spectrumOf } from '../../src/ranking/failing-test/spectrum';
import { preambleFor } from '../../src/investigation/prompting/preamble';
import { LeadFinder } from '../../src/investigation/tools/find-leads';
import { CodeReader } from '../../src/investigation/tools/get-code-segment';
import { named, prompts } from '../investigation/harness';
import { indexFolder } from '../support/codebase';
import { commandLine, culprit } from '../support/command-line';
import { installDirectory, temporaryFolder } from '../support/paths';

const workspace = temporaryFolder({
  'src/main/java/shop/Cart.java': `package shop;

class Cart {
  int total(int count) {
    if (count == 0) return emptyTotal();
    return rebate(count);
  }
  int emptyTotal() { return 0; }

  int rebate(int count) {
    if (count > 9) {
      return 1;
    }
    return count;
  }
}`,
});

function jacoco(ran: number[], { folder = 'shop', shift = 0 } = {}) {
  const lines = [3, 5, 6, 8, 11, 12, 14].map(
    (line) => `<line nr="${line + shift}" ci="${ran.includes(line) ? 2 : 0}"/>`,
  );
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd">
<report name="shop"><group name="core"><package name="${folder}">
<class name="${folder}/Cart" sourcefilename="Cart.java"><method name="total" line="${5 + shift}"/></class>
<sourcefile name="Cart.java">${lines.join('')}</sourcefile></package></group></report>`;
}

const FAILING = jacoco([3, 5, 6, 11, 12]);
const files = temporaryFolder({ 'failing.xml': FAILING, 'passing.xml': jacoco([3, 5, 6, 11, 14]) });
const REPORT = 'The total of a cart is wrong';
const place = ['--workspace', workspace, '--cache-dir', temporaryFolder(), '--no-model'];
const roots = [{ name: 'shop', path: workspace }];
const engine = new Engine({ installDirectory, roots, cacheDirectory: temporaryFolder(), onEvent() {} });
afterAll(() => engine.close());

function locate(content: string | Uint8Array, report = REPORT, name = 'jacoco.xml') {
  const failing = [join(temporaryFolder({ [name]: content }), name)];
  const attach = [{ kind: 'coverage', failing, passing: [join(files, 'passing.xml')] }];
  return engine.locate({ id: '1', report, attach, settings: {} });
}

test.each([
  ['as JaCoCo writes it', FAILING],
  ['with a byte order mark and CRLF', `\ufeff${FAILING.replaceAll('\n', '\r\n')}`],
  ['after a blank line', `\n${FAILING}\n\n`],
  ['in UTF-16', Buffer.from(`\ufeff${FAILING}`, 'utf16le')],
])('coverage %s lifts the line that only the failing run reached', async (_, content) => {
  const { suspects, warnings } = await locate(content);
  expect(warnings).toEqual([]);
  expect(suspects).toMatchObject([
    { name: 'Cart.rebate', lines: [12] },
    { name: 'Cart.total' },
    { name: 'Cart.emptyTotal', reasons: expect.arrayContaining(['did not run in the failing run']) },
  ]);
});

test.each([
  [jacoco([5, 6], { shift: 1 }), /another version of Cart\.java/],
  [jacoco([5, 6], { folder: 'mail' }), /another project/],
  [jacoco([]), /none of this workspace's code as run/],
])('coverage that does not fit is named, and the ranking does without it', async (content, cause) => {
  const { suspects, warnings } = await locate(content);
  expect(warnings).toEqual([expect.stringMatching(cause)]);
  expect(suspects).toEqual((await engine.locate({ id: '2', report: REPORT, settings: {} })).suspects);
});

test.each([
  ['jacoco.xml', FAILING.slice(0, -30), /cut short/],
  ['jacoco.xml', '', /is empty/],
  ['cobertura.xml', '<coverage/>', /not JaCoCo XML/],
  ['jacoco.exec', '\x01\xc0\xc0\x10\x07', /binary data/],
])('%s that cannot be read is bad input', async (name, content, cause) => {
  await expect(locate(content, REPORT, name)).rejects.toMatchObject({
    kind: 'input',
    message: expect.stringMatching(cause),
  });
});

test('the agents are shown it, and are offered the calls that ran first', async () => {
  const [saved, codebase] = [JSON.parse(JSON.stringify(await locate(FAILING))), await indexFolder(workspace)];
  const spectrum = spectrumOf(saved.attachments, codebase);
  const assignment = {
    context: { codebase, prompts },
    journal: { current: saved },
    ranking: saved,
    report: readReport(REPORT),
  };
  expect(preambleFor(assignment, 500).text).toContain(
    'Lines that only the failing run reached are in: Cart.rebate (12).',
  );
  const { lines } = await new CodeReader(codebase, REPORT, saved.evidence, spectrum).getCodeSegment(
    named(codebase, 'Cart.rebate'),
  );
  expect(lines.filter(({ note }) => note)).toMatchObject([{ number: 12, note: 'only the failing run gets here' }]);
  const promiseOf = ({ name }) => Number(name === 'Cart.emptyTotal');
  const finder = new LeadFinder(codebase, false, promiseOf, () => false, spectrum);
  expect(await finder.leadsOf(named(codebase, 'Cart.total'))).toMatchObject([
    { method: { name: 'Cart.rebate' }, relation: 'called here, ran' },
    { method: { name: 'Cart.emptyTotal' }, relation: 'called here, did not run' },
  ]);
});

test.each(['', REPORT])('the command line takes coverage, with the piped report "%s"', async (input) => {
  const flags = ['--coverage', 'failing.xml', '--passing-coverage', 'passing.xml', '--json'];
  const run = await culprit(['locate', ...flags, ...place], { cwd: files, input });
  expect(run.json().suspects[0]).toMatchObject({ name: 'Cart.rebate', lines: [12] });
});

test('MCP takes coverage, and runs a test only with the consent given at its start', async () => {
  const call = async (flags: string[], input) => {
    const client = new Client({ name: 'test', version: '1' });
    onTestFinished(() => client.close());
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [commandLine, 'mcp', ...place, ...flags] }),
    );
    return Promise.all(
      input.map(async (own) => JSON.stringify(await client.callTool({ name: 'locate', arguments: own }))),
    );
  };
  const coverage = { coverage: [join(files, 'failing.xml')], passingCoverage: [join(files, 'passing.xml')] };
  expect(await call([], [coverage, { test: 'Cart#total' }])).toEqual([
    expect.stringContaining('"lines":[12]'),
    expect.stringContaining('--allow-tests'),
  ]);
  expect(await call(['--allow-tests'], [{ test: 'Cart#total' }])).toEqual([expect.stringContaining('no pom.xml')]);
});

test('the ending of a coverage file is no word of the report that it stands in for', async () => {
  expect((await locate(FAILING, '')).report).toBe('jacoco');
});

test('JUnit XML is a report of its failures', async () => {
  const xml = (
    failure: string,
  ) => `<?xml version="1.0"?>\n<testsuite><properties><property name="emptyTotal"/></properties>
    <testcase classname="shop.CartTest" name="emptyTotal"/><testcase classname="shop.CartTest" name="many">${failure}</testcase></testsuite>`;
  const failure = '<error><![CDATA[java.lang.Error: <9>\n\tat shop.Cart.rebate(Cart.java:12)]]></error>';
  const { report, suspects } = await engine.locate({ id: '1', report: xml(failure), settings: {} });
  expect(report).toBe('shop.CartTest > many FAILED\njava.lang.Error: <9>\n\tat shop.Cart.rebate(Cart.java:12)');
  expect(suspects[0].name).toBe('Cart.rebate');
  await expect(engine.locate({ id: '1', report: xml(''), settings: {} })).rejects.toThrow('no test failed');
});

test('what the tests printed does not make their JUnit XML too large', async () => {
  const failure = '<error>java.lang.Error\n\tat shop.Cart.rebate(Cart.java:12)</error>';
  const printed = `<system-out>${'INFO a line of a log\n'.repeat(200_000)}</system-out>`;
  const xml = `<testsuite><testcase name="few">${printed}</testcase><testcase name="many">${failure}</testcase></testsuite>`;
  const run = await culprit(['locate', 'junit.xml', '--json', ...place], {
    cwd: temporaryFolder({ 'junit.xml': xml }),
  });
  expect(run.json().suspects[0].name).toBe('Cart.rebate');
});
