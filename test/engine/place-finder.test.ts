import { expect, test } from 'vitest';
import { alignLines } from '../../src/engine/align-lines';
import { PlaceFinder } from '../../src/engine/place-finder';
import { plainMethod } from '../../src/protocol/method';
import { indexInline } from '../support/codebase';

const SPLIT = 'String[] parts = line.split(";");';
const PARSE = 'int rate = Integer.parseInt(parts[1]);';
const RETURN = 'return new Tariff(parts[0], rate);';

test.each([
  ['a statement is added above', [SPLIT, 'log(line);', PARSE, RETURN], 2],
  ['its like is added above', [SPLIT, PARSE.replace('rate', 'base'), PARSE, RETURN], 2],
  ['a statement is being typed before it', [SPLIT, `log(line);${PARSE}`, RETURN], 1],
  ['it is moved down', [SPLIT, RETURN, PARSE], 2],
  ['it is moved up', [PARSE, SPLIT, RETURN], 0],
  ['it is put in a block', [SPLIT, 'try {', `\t${PARSE}`, '} finally {}', RETURN], 2],
  ['it is mended', [SPLIT, 'log(parts);', PARSE.replace('[1]', '[1].trim()'), RETURN], 2],
  ['it is wrapped', [SPLIT, 'int rate =', 'Integer.parseInt(', 'parts[1]);', RETURN], 1],
  ['it is joined to the one before', [`${SPLIT} ${PARSE}`, RETURN], 0],
  ['it is deleted', [SPLIT, RETURN], undefined],
  ['it is replaced', [SPLIT, 'long base = lookUp(line);', RETURN], undefined],
  ['it is commented out', [SPLIT, `// ${PARSE}`, RETURN], undefined],
])('a statement is followed when %s', (_, after, index) => {
  expect(alignLines([SPLIT, PARSE, RETURN], after)[1]).toBe(index);
});

const tariffs = (members: string[]) => `class Tariffs {\n${members.join('\n')}\n}\n`;
const parse = (...body: string[]) => ['Tariff parse(String line) {', ...body, '}'].join('\n');
const original = parse(SPLIT, PARSE, RETURN);

/** Where `parse` and its second statement, line 4, are found in other files. */
async function follow(files, { isRecorded = true } = {}) {
  const before = await indexInline({ 'Tariffs.java': tariffs([original]) });
  const method = plainMethod(before.methodsNamed('parse')[0]);
  const investigation = { suspects: [method], candidates: [], discovered: [], ruledOut: [] };
  const [text] = Object.values((await new PlaceFinder(before).withTexts(investigation as never)).placeTexts!);
  const found = await new PlaceFinder(await indexInline(files)).find({ method, text: isRecorded ? text : undefined });
  return found && `${found.method.file}:${found.positions[2]?.line ?? 'gone'}`;
}

test.each([
  ['lines are added inside', { 'Tariffs.java': tariffs(['', parse('a();', SPLIT, 'b();', PARSE, RETURN)]) }, ':7'],
  ['its line ends change', { 'Tariffs.java': tariffs(['', original]).replaceAll('\n', '\r\n') }, ':5'],
  ['it gains a parameter', { 'Tariffs.java': tariffs([original.replace('line)', 'line, int n)')]) }, ':4'],
  ['its class is renamed', { 'Tariffs.java': tariffs([original]).replace('Tariffs', 'Rates') }, ':4'],
  ['its file is moved', { 'rates/Tariffs.java': tariffs([original]) }, 'rates/Tariffs.java:4'],
  ['the statement is deleted', { 'Tariffs.java': tariffs([parse(SPLIT, 'a();', RETURN)]) }, ':gone'],
])('a method is followed when %s', async (_, files, ending) => {
  expect(await follow(files)).toMatch(new RegExp(`${ending}$`));
});

test.each([
  ['an overload', { 'Tariffs.java': tariffs(['Tariff parse(int code) {\nreturn BY_CODE[code];\n}']) }],
  ['one of two copies', { 'a/Tariffs.java': tariffs([original]), 'b/Tariffs.java': tariffs([original]) }],
])('%s is not taken for a method that is gone', async (_, files) => {
  expect(await follow(files)).toBeNull();
});

test('without a recorded text, only a method of the same length keeps its lines', async () => {
  const unrecorded = (member) => follow({ 'Tariffs.java': tariffs(['', member]) }, { isRecorded: false });
  expect(await unrecorded(original)).toBe('Tariffs.java:5');
  expect(await unrecorded(parse('a();', SPLIT, PARSE, RETURN))).toBe('Tariffs.java:gone');
});
