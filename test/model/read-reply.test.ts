import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readJsonReply } from '../../src/model/read-reply';
import { serverSchema } from '../../src/model/server-schema';

const verdict = z.object({ why: z.string().max(40), score: z.number().min(0).max(1) });
const answer = '{"why": "a } in [text]", "score": 0.5}';

test.each([
  ['alone', answer],
  ['in prose', `Looking at items[0] and if (x) { y(); }, I say ${answer}. I hope that helps!`],
  ['in a fence', `Sure:\n\`\`\`json\n${answer}\n\`\`\``],
  ['after thinking', `<think>Perhaps {"why": "no", "score": 1}</think>\n${answer}`],
  ['after thinking that the template opened', `Perhaps {"why": "no</think>${answer}`],
  ['after an echo of the example', `Like {"why": "example", "score": 1}:\n${answer}`],
  ['after a bracket that never closes', `The range [0, 1) is used. ${answer}`],
  ['with loose syntax', `{why: "a } in [text]", 'score': 0.5,}`],
  ['with a number as text', '{"why": "a } in [text]", "score": "0.5"}'],
  ['cut off after the last needed value', '{"why": "a } in [text]", "score": 0.5, "more": "and so o'],
])('reads JSON %s', (_, reply) => {
  expect(readJsonReply(reply, verdict)).toEqual({ value: { why: 'a } in [text]', score: 0.5 } });
});

test.each([
  ['no JSON', 'I cannot tell.', 'no JSON'],
  ['JSON only in unfinished thinking', `<think>Perhaps ${answer}`, 'no JSON'],
  ['a score out of range', '{"why": "", "score": 8}', 'score'],
  ['a number that may have been cut', '{"why": "", "score": 0.', 'score'],
  ['a missing field', '{"score": 1}', 'why'],
])('refuses %s', (_, reply, problem) => {
  expect(readJsonReply(reply, verdict)).toEqual({ problem: expect.stringContaining(problem) });
});

test('a thinking tag quoted in the answer is text', () => {
  expect(readJsonReply('{"why": "</think>", "score": 1}', verdict)).toEqual({ value: { why: '</think>', score: 1 } });
});

test('text and lists that are too long are clipped, and a choice may be in any case', () => {
  const schema = z.object({ why: z.string().max(3), picks: z.array(z.int()).max(2), level: z.enum(['high']) });
  expect(readJsonReply('{"why": "abcdef", "picks": [1, 2, 3], "level": "High"}', schema)).toEqual({
    value: { why: 'abc', picks: [1, 2], level: 'high' },
  });
});

test('wherever a list is cut off, what is read is a start of what was meant', () => {
  const item = z.union([z.int(), z.object({ n: z.int(), why: z.string() })]);
  const items = fc.array(fc.oneof(fc.nat(), fc.record({ n: fc.nat(), why: fc.string() })), { minLength: 2 });
  const property = fc.property(items, fc.nat(), (picks, cut) => {
    const whole = JSON.stringify({ picks });
    const afterFirst = JSON.stringify({ picks: [picks[0]] }).length - 1;
    const reply = whole.slice(0, afterFirst + (cut % (whole.length - afterFirst)));
    const { value } = readJsonReply(reply, z.object({ picks: z.array(item).min(1) }));
    expect(value.picks).toEqual(picks.slice(0, value.picks.length));
  });
  fc.assert(property, { seed: 5 });
});

test("a server's schema keeps what a grammar can enforce and loses what crashes one", () => {
  const schema = z.object({
    pattern: z.string().regex(/\d+/).max(3000),
    short: z.email().max(200),
    picks: z.array(z.int().min(1).max(9)).max(5000),
    count: z.int(),
  });
  expect(serverSchema(schema)).toEqual({
    type: 'object',
    additionalProperties: false,
    required: ['pattern', 'short', 'picks', 'count'],
    properties: {
      pattern: { type: 'string' },
      short: { type: 'string', maxLength: 200 },
      picks: { type: 'array', items: { type: 'integer', minimum: 1, maximum: 9 } },
      count: { type: 'integer' },
    },
  });
});
