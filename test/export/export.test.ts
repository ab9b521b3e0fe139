import { expect, test } from 'vitest';
import { investigationToMarkdown } from '../../src/export/markdown';
import { codeSpan, plainText } from '../../src/export/markdown-text';
import { investigationToText } from '../../src/export/text';
import { sampleInvestigation } from './investigation';

test('Markdown lists each suspect with its hypothesis, verdict and chain', () => {
  expect(investigationToMarkdown(sampleInvestigation())).toBe(`## Suspects: Ten pens cost the full price

1. **\`Band.covers\`** in \`src/Band.java:20\` (62%)
   - Why: called by Cart.total
   - Hypothesis (confirmed): count \\> first leaves out the bound.
   - Suspect lines: 21
   - The observer agrees: Ten is the bound.
   - Chain:
     1. \`Cart.total\`, line 12
     2. calls \`Band.covers\`, line 21: The comparison is strict.

2. **\`Cart.total\`** in \`src/Cart.java:10\` (\\<1%)
   - Why: named in the report

Ruled out: \`Cart.<init>\`.

_Located by Culprit. some-model took 12 calls, 20,400 prompt tokens and 1,500 output tokens, in 41.2 s._
`);
});

test('text for a terminal links to the suspect line', () => {
  expect(investigationToText(sampleInvestigation())).toBe(` 1. Band.covers  62%
    src/Band.java:21
    Why: called by Cart.total
    Hypothesis (confirmed): count > first leaves out the bound.
    The observer agrees: Ten is the bound.
    Chain: Cart.total:12 → calls Band.covers:21

 2. Cart.total  <1%
    src/Cart.java:10
    Why: named in the report

some-model took 12 calls, 20,400 prompt tokens and 1,500 output tokens, in 41.2 s.
`);
});

test.each([
  [{ match: 'none' }, 'only guesses'],
  [{ match: 'weak' }, 'only weakly'],
  [{ suspects: [] }, 'Nothing in this workspace matches'],
  [{ status: 'stopped' }, 'did not finish'],
])('a result with %j carries its caveat', (changes, caveat) => {
  expect(investigationToMarkdown(sampleInvestigation(changes))).toContain(caveat);
  expect(investigationToText(sampleInvestigation(changes))).toContain(caveat);
});

test.each([
  ['<img src=x> **bold** [a](b)', '\\<img src=x\\> \\*\\*bold\\*\\* \\[a\\](b)'],
  ['line\n\n# heading', 'line \\# heading'],
  ['ask @team about #12', 'ask `@team` about `#12`'],
  ['![x](https://example.com/leak)', '`![x](https://example.com/leak)`'],
  ['@\u0080name, #\u00001, w\u001bww.example.com', '`@name,` `#1,` `www.example.com`'],
  ['\u0007- item \u202eevil', '\\- item evil'],
  ['GH-12 gh-3 SHOP-7 GHSA-cfgh-jmpq-rvwx', '`GH-12` `gh-3` `SHOP-7` `GHSA-cfgh-jmpq-rvwx`'],
  [':tada: (:+1:)', '`:tada:` `(:+1:)`'],
  ['since a5c3785 in !4 ~bug', 'since `a5c3785` in `!4` `~bug`'],
  ['Why: 10% of a well-known List::add', 'Why: 10% of a well-known List::add'],
  ['1. first', '1\\. first'],
  ['- item', '\\- item'],
])('%j stays text in Markdown', (text, escaped) => {
  expect(plainText(text)).toBe(escaped);
});

test('a code span outlasts the backticks in it', () => {
  expect(codeSpan('a``b\n`')).toBe('``` a``b ` ```');
  expect(codeSpan('a`\u0080`b')).toBe('``` a``b ```');
});
