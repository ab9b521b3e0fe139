// Reads a generated JaCoCo report of 50 MB, and prints the peak memory of the whole process.
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readJacocoXml } from '../../src/running/coverage/jacoco-xml';

const BYTES = 50e6;
const COUNTERS = ['INSTRUCTION', 'LINE', 'METHOD']
  .map((type) => `<counter type="${type}" missed="1" covered="9"/>`)
  .join('');

function packageOf(number: number): string {
  const repeated = (count: number, each: (at: number) => string): string =>
    Array.from({ length: count }, (_, at) => each(at)).join('');
  const methods = repeated(20, (at) => `<method name="method${at}" desc="()V" line="${10 * at}">${COUNTERS}</method>`);
  const lines = repeated(200, (at) => `<line nr="${at}" mi="0" ci="${at % 3}" mb="0" cb="0"/>`);
  const classes = repeated(
    20,
    (at) => `<class name="p${number}/C${at}" sourcefilename="C${at}.java">${methods}</class>`,
  );
  const sources = repeated(20, (at) => `<sourcefile name="C${at}.java">${lines}</sourcefile>`);
  return `<package name="p${number}">${classes}${sources}</package>`;
}

async function measure(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'culprit-coverage-'));
  const path = join(folder, 'jacoco.xml');
  appendFileSync(path, '<report name="large">');
  for (let number = 0; statSync(path).size < BYTES; number++) appendFileSync(path, packageOf(number));
  appendFileSync(path, '</report>');
  const kept: number[][] = [];
  for await (const { ranLines } of readJacocoXml(path)) kept.push(ranLines);
  rmSync(folder, { recursive: true });
  console.log(`${kept.length} sources, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB at the peak`);
}

void measure();
