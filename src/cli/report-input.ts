import { createReadStream } from 'node:fs';
import { decodeReport, MAX_REPORT_BYTES } from '../engine/services';
import { CulpritError, messageOf } from '../protocol/errors';
import { tell } from './terminal';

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
  return decodeReport(Buffer.concat(chunks));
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
