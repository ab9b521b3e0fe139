import iconv from 'iconv-lite';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeReport, MAX_REPORT_BYTES } from '../../src/report/decode-report';
import { readReport } from '../../src/report/read-report';

const text = 'Stück „Größe“ kostet 5 €\n\tat com.shop.Größe.wähle(Größe.java:3)\n';
const inputError = (message: RegExp) =>
  expect.objectContaining({ kind: 'input', message: expect.stringMatching(message) });

test.each(
  ['utf-8', 'utf-16le', 'utf-16be'].flatMap((encoding) => [true, false].map((addBOM) => ({ encoding, addBOM }))),
)('reads $encoding, with a byte order mark: $addBOM', ({ encoding, addBOM }) =>
  expect(decodeReport(iconv.encode(text, encoding, { addBOM }))).toBe(text),
);

test('reads Windows-1252 and UTF-32', () => {
  expect(decodeReport(iconv.encode(text, 'windows-1252'))).toBe(text);
  expect(decodeReport(iconv.encode(text, 'utf-32le', { addBOM: true }))).toBe(text);
});

test('a log that was cut inside a character is still UTF-8', () => {
  expect(decodeReport(Buffer.from(`${text}ü`).subarray(0, -1))).toBe(`${text}\ufffd`);
});

test('reads a view into a larger buffer', () => {
  expect(decodeReport(new TextEncoder().encode('xxCart failsxx').subarray(2, -2))).toBe('Cart fails');
});

test('takes a report at the limit, and names the limit for a larger one', () => {
  expect(decodeReport(Buffer.alloc(MAX_REPORT_BYTES, 'a '))).toHaveLength(MAX_REPORT_BYTES);
  expect(() => decodeReport(Buffer.alloc(MAX_REPORT_BYTES + 1, 'a '))).toThrow(inputError(/limit of 2 MB/));
  expect(() => readReport('a'.repeat(MAX_REPORT_BYTES + 1))).toThrow(inputError(/limit of 2 MB/));
});

test.each([
  ['an archive', gzipSync(text)],
  ['a PDF', Buffer.from('%PDF-1.7\nstream')],
  ['zeros', Buffer.alloc(4096)],
  ['every byte', Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 37) % 256))],
])('refuses %s', (_, bytes) => expect(() => decodeReport(bytes)).toThrow(inputError(/binary/)));

test('refuses pasted binary data, but not a stray control character', () => {
  expect(() => readReport('\0\x01\x02ELF\0\0')).toThrow(inputError(/binary/));
  expect(readReport('The cart\0 is empty').title).toBe('The cart is empty');
});

test.each(['', ' \r\n\t', '\ufeff'])('refuses the empty report %j', (empty) => {
  expect(() => readReport(empty)).toThrow(inputError(/empty/));
  expect(() => decodeReport(Buffer.from(empty))).toThrow(inputError(/empty/));
});
