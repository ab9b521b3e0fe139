import iconv from 'iconv-lite';
import { CulpritError } from '../protocol/errors';

export const MAX_REPORT_BYTES = 2 * 1024 * 1024;

const SAMPLE_LENGTH = 8192;
const BINARY_SIGNATURES = ['%PDF-', 'PK\x03\x04', '\x89PNG', 'GIF8', '\xff\xd8\xff', '\x1f\x8b', '\xca\xfe\xba\xbe'];

/** The text of a report file in UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark. */
export function decodeReport(bytes: Uint8Array): string {
  refuseIfTooLarge(bytes.length);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = buffer.toString('latin1', 0, SAMPLE_LENGTH);
  if (BINARY_SIGNATURES.some((signature) => start.startsWith(signature))) throw binaryError();
  const wideEncoding = wideEncodingOf(start);
  const text = wideEncoding ? iconv.decode(buffer, wideEncoding) : decodeNarrow(buffer);
  checkReportText(text);
  return text;
}

/** Throws an input error if the text is too large, binary or empty. */
export function checkReportText(text: string): void {
  // A file within the limit never has more characters than that, whatever its encoding.
  refuseIfTooLarge(text.length);
  if (isBinary(text)) throw binaryError();
  if (!/[^\s\u200b-\u200d]/.test(text)) {
    throw new CulpritError('input', 'The report is empty. Paste a description of the bug, a stack trace or a log.');
  }
}

function refuseIfTooLarge(size: number): void {
  if (size <= MAX_REPORT_BYTES) return;
  throw new CulpritError(
    'input',
    'The report is larger than the limit of 2 MB. Keep the description and the part of the log round the failure.',
  );
}

function binaryError(): CulpritError {
  return new CulpritError(
    'input',
    'The report is binary data, not text. Paste its text, or save it as a plain text file of at most 2 MB.',
  );
}

/** Real logs hold a stray control character or two, so it takes a share of them. Terminal codes do not count. */
function isBinary(text: string): boolean {
  let controls = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 7 || (code > 13 && code < 32 && code !== 27)) controls++;
  }
  return controls > 1 && controls > text.length / 50;
}

function wideEncodingOf(start: string): string | undefined {
  if (start.startsWith('\xff\xfe\0\0')) return 'utf-32le';
  if (start.startsWith('\0\0\xfe\xff')) return 'utf-32be';
  if (start.startsWith('\xff\xfe')) return 'utf-16le';
  if (start.startsWith('\xfe\xff')) return 'utf-16be';
  // Without a mark, UTF-16 shows in the zero bytes of its ASCII characters, which all fall on one side.
  let [even, odd] = [0, 0];
  for (let index = start.indexOf('\0'); index >= 0; index = start.indexOf('\0', index + 1)) {
    if (index % 2 === 0) even++;
    else odd++;
  }
  if (Math.max(even, odd) < start.length / 8 || Math.min(even, odd) > Math.max(even, odd) / 8) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** A log that was cut in the middle of a character is still UTF-8, so the majority of its characters decides. */
function decodeNarrow(buffer: Buffer): string {
  const text = new TextDecoder().decode(buffer);
  const broken = text.split('\ufffd').length - 1;
  const sound = text.replace(/[\0-\x7f\ufffd]+/g, '').length;
  return broken > sound ? iconv.decode(buffer, 'windows-1252') : text;
}
