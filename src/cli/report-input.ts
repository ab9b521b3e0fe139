import { createReadStream, fstatSync, statSync } from 'node:fs';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { decodeReport, junitReportAt, MAX_REPORT_BYTES } from '../engine/services';
import { CulpritError, messageOf } from '../protocol/errors';
import { tell } from './terminal';

const PATIENCE_MILLISECONDS = 300;

/** Reads the report from a file, or from standard input for `-` and for no path at all. */
export async function readReportArgument(path = '-'): Promise<string> {
  if (path === '-' && process.stdin.isTTY) {
    tell(`Paste the report, then press ${process.platform === 'win32' ? 'Ctrl+Z and Enter' : 'Ctrl+D'} on a new line.`);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      // What has been read is enough to be refused, and the rest may never end.
      if (size > MAX_REPORT_BYTES) break;
    }
  } catch (error) {
    throw new CulpritError('input', whyUnreadable(path, error), { cause: error });
  }
  const isLargeFile = size > MAX_REPORT_BYTES && path !== '-' && statSync(path).isFile();
  return (isLargeFile ? await junitReportAt(path) : undefined) ?? decodeReport(Buffer.concat(chunks));
}

/** For a report that is optional: what is piped in, or nothing. It never waits on an input that nobody writes to. */
export async function readPipedReport(): Promise<string> {
  const { stdin } = process;
  if (stdin.isTTY) return '';
  // A shell's pipe will be written or closed. A program that starts Culprit may leave its socket open and silent.
  const patience = fstatSync(0).isFIFO() && process.platform !== 'win32' ? [] : [sleep(PATIENCE_MILLISECONDS)];
  await Promise.race([once(stdin, 'readable'), ...patience]);
  if (stdin.readableLength > 0) return readReportArgument();
  stdin.destroy();
  return '';
}

function whyUnreadable(path: string, error: unknown): string {
  const advice = 'Give the path of a text file, or - to read the report from standard input.';
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOENT':
    case 'ENAMETOOLONG':
      return `The report file ${path} does not exist. ${advice}`;
    case 'EISDIR':
      return `The report ${path} is a folder. ${advice} The project's folder goes after --workspace.`;
    default:
      return `The report ${path} cannot be read (${messageOf(error)}). ${advice}`;
  }
}
