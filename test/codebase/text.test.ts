import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { decodeSource, encodeSource } from '../../src/codebase/source-text';
import { Segment } from '../../src/codebase/text/segment';
import { TermBlock } from '../../src/codebase/text/term-block';
import { TermCounter } from '../../src/codebase/text/term-counter';
import { termsOf } from '../../src/codebase/text/terms';

describe('terms', () => {
  test.each([
    ['reserveStock', 'reservestock reserv stock'],
    ['MAX_SIZE maxSize', 'maxsiz max size maxsiz max size'],
    ['parseHTTPResponse', 'parsehttprespons pars http respons'],
    ['listURLs', 'listurl list url'],
    ['Base64', 'base64 base 64'],
    ['the orders were not shipped', 'order ship'],
    ['public static void run()', 'static run'],
    ['Outer$Inner.größe', 'outer inner größe'],
    ['库存不足 order', '库存 存不 不足 order'],
    ['x'.repeat(500), ''],
  ])('of %s', (text, expected) => expect(termsOf(text).join(' ')).toBe(expected));

  test('the inverted index holds exactly what termsOf finds in each document', () => {
    const piece = fc.constantFrom(
      'get',
      'Stock',
      'URLs',
      '_',
      '$',
      ' ',
      '.',
      '\n',
      '42',
      'é',
      '库存',
      '—',
      'the',
      '😀',
    );
    const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));
    // Every other document is given as a part of the file's text.
    const mixed = (documents: string[]) =>
      documents.map((document, place) => {
        const start = documents.slice(0, place).join('').length + place;
        return place % 2 ? document : { start, end: start + document.length };
      });
    const property = fc.property(fc.array(fc.array(text)), (files) => {
      const counter = new TermCounter();
      const blocks = files.map((documents) =>
        TermBlock.decode(counter.count(documents.join('\n'), [mixed(documents)]).encode()),
      );
      const field = Segment.of(new Float64Array(blocks.length), blocks, 1).field(0);
      const documents = files.flat().map(termsOf);
      expect(Array.from(field.lengths)).toEqual(documents.map((terms) => terms.length));
      for (const term of new Set([...documents.flat(), 'absent'])) {
        const counts = documents.map((terms, document) => [document, terms.filter((other) => other === term).length]);
        const postings = field.postings(term);
        const found = Array.from(postings.documents).map((document, index) => [document, postings.counts[index]]);
        expect(found).toEqual(counts.filter(([, count]) => count > 0));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('source text', () => {
  const text = 'class Größe {\r\n  // 5 € – “quoted”\r\n}';

  test.each([
    ['utf-8', false],
    ['utf-8', true],
    ['utf-16le', true],
    ['utf-16le', false],
    ['utf-16be', true],
    ['utf-16be', false],
    ['windows1252', false],
  ])('%s (mark: %s) is read, and written back as it was', (encoding, hasBom) => {
    const bytes = iconv.encode(text, encoding, { addBOM: hasBom });
    expect(decodeSource(bytes)).toEqual({ text, encoding, hasBom });
    expect(encodeSource(decodeSource(bytes))).toEqual(bytes);
  });

  test('bytes that Windows-1252 lacks survive', () => {
    const bytes = Buffer.from([0x2f, 0x2f, 0x81, 0x90, 0xe9]);
    expect(encodeSource(decodeSource(bytes))).toEqual(bytes);
  });

  test('a character that the encoding lacks becomes an escape', () => {
    const bytes = encodeSource({ text: '"é→"', encoding: 'latin1', hasBom: false });
    expect(Buffer.from(bytes).toString('latin1')).toBe('"é\\u2192"');
  });
});
