import { statSync } from 'node:fs';
import { SaxesParser } from 'saxes';
import { CulpritError, messageOf, throwIfCancelled } from '../../protocol/errors';
import { xmlText } from '../xml-text';

/** What a report says of one source file. */
export interface MeasuredSource {
  /** The package as a path, and the file's name. */
  source: string;
  /** Every line that has code. */
  codeLines: number[];
  ranLines: number[];
  /** Each compiled method, with the first line of its code. */
  methods: { name: string; line: number }[];
}

const ADVICE = "Give JaCoCo's XML report, such as target/site/jacoco/jacoco.xml.";

/** Yields the sources of a JaCoCo XML report as they are read, so that its size does not matter. */
export async function* readJacocoXml(path: string, signal?: AbortSignal): AsyncGenerator<MeasuredSource> {
  const parser = new SaxesParser();
  const complete: MeasuredSource[] = [];
  const methodsBySource = new Map<string, MeasuredSource['methods']>();
  let [isReport, folder, methods] = [false, '', [] as MeasuredSource['methods']];
  let open: MeasuredSource | undefined;

  parser.on('opentag', ({ name, attributes }) => {
    if (!isReport && name !== 'report') throw new Error(`it starts with <${name}>`);
    isReport = true;
    if (name === 'line' && open) {
      open.codeLines.push(Number(attributes.nr));
      if (Number(attributes.ci) > 0) open.ranLines.push(Number(attributes.nr));
    } else if (name === 'method' && attributes.line) {
      methods.push({ name: attributes.name ?? '', line: Number(attributes.line) });
    } else if (name === 'class') {
      const file = attributes.sourcefilename ?? '';
      methodsBySource.set(file, (methods = methodsBySource.get(file) ?? []));
    } else if (name === 'sourcefile') {
      const file = attributes.name ?? '';
      open = { source: folder + file, codeLines: [], ranLines: [], methods: methodsBySource.get(file) ?? [] };
    } else if (name === 'package') {
      folder = attributes.name ? `${attributes.name}/` : '';
      methodsBySource.clear();
    }
  });
  parser.on('closetag', ({ name }) => {
    if (name === 'sourcefile' && open) complete.push(open);
  });

  try {
    for await (const text of xmlText(path, signal)) {
      parser.write(text);
      yield* complete.splice(0);
    }
    parser.close();
  } catch (error) {
    throwIfCancelled(signal);
    throw new CulpritError('input', `The coverage file ${path} ${faultOf(path, error, isReport)}`, { cause: error });
  }
}

function faultOf(path: string, error: unknown, isReport: boolean): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return `does not exist. ${ADVICE}`;
  if (code === 'EISDIR') return `is a folder. ${ADVICE}`;
  if (code) return `cannot be read (${messageOf(error)}).`;
  if (statSync(path).size === 0) return 'is empty. Write the report again.';
  if (isReport) return `is damaged or cut short (${messageOf(error)}). Write the report again.`;
  return path.endsWith('.exec')
    ? "is JaCoCo's binary data. Make XML of it with mvn jacoco:report or gradle jacocoTestReport."
    : `is not JaCoCo XML (${messageOf(error)}). ${ADVICE}`;
}
