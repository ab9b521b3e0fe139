import { expect, test } from 'vitest';
import { splitOffVariables } from '../../src/engine/attachments/pause/variables-text';
import { Overheard } from '../../src/extension/debugging/overheard';
import { pauseText } from '../../src/extension/debugging/pause-text';
import { type Adapter, readHalt } from '../../src/extension/debugging/read-halt';
import { readReport } from '../../src/report/read-report';

const leaf = (name: string, value: string) => ({ name, value, variablesReference: 0 });
const LAZY = { name: 'this', value: 'Cart@2', variablesReference: 6, presentationHint: { lazy: true } };

/** A stand-in for an adapter, paused 5,000 frames deep. `editorAsks` is a request of the editor's own. */
function pausedProgram(runsCodeFor: Adapter['runsCodeFor'] = []) {
  const overheard = new Overheard();
  const asked: string[] = [];
  const frame = (id: number) => ({ id, name: 'Cart.total(int)', line: 7, source: { name: 'Cart.java' } });
  const answers = {
    stackTrace: ({ startFrame, levels }) => ({
      stackFrames: Array.from({ length: levels }, (_, index) => frame(startFrame + index)),
      totalFrames: 5000,
    }),
    scopes: ({ frameId }) => ({
      scopes: [
        { name: 'Local', variablesReference: 100 + frameId },
        { name: 'Globals', variablesReference: 99, expensive: true },
      ],
    }),
    variables: ({ variablesReference: id }) => ({
      variables: { 100: [{ name: 'this', value: 'Cart@1', variablesReference: 5 }], 101: [LAZY] }[id] ?? [
        leaf('n', '1'),
      ],
    }),
    exceptionInfo: () => ({ exceptionId: 'java.lang.StackOverflowError' }),
  };
  let seq = 0;
  function editorAsks(command: string, args: object, body = answers[command]?.(args)) {
    overheard.hear({ type: 'request', seq: ++seq, command, arguments: args });
    overheard.hear({ type: 'response', seq: 0, request_seq: seq, command, success: true, body });
    return body;
  }
  const adapter: Adapter = {
    overheard,
    runsCodeFor,
    isInWorkspace: () => true,
    ask: async (command, args) => (asked.push([command, ...Object.values(args)].join(' ')), editorAsks(command, args)),
  };
  const stop = (reason: string) =>
    overheard.hear({ type: 'event', seq: 0, event: 'stopped', body: { threadId: 1, reason } });
  async function read() {
    const { halt, isHeldBack } = await readHalt(1, adapter);
    const text = pauseText(halt.frames, halt.exception);
    return { text, isHeldBack, values: text.match(/\S+ = .*/g) ?? [] };
  }
  return { adapter, asked, editorAsks, stop, read };
}

test('the reading is bounded, and opens no lazy variable and no expensive scope', async () => {
  const { asked, stop, read } = pausedProgram();
  stop('exception');
  expect(await read()).toMatchObject({
    isHeldBack: false,
    values: ['this = Cart@1', 'this.n = 1', 'this = Cart@2', 'n = 1'],
  });
  expect(asked.join(', ')).toBe(
    'stackTrace 1 0 100, exceptionInfo 1, scopes 0, variables 100, variables 5, scopes 1, variables 101, scopes 2, variables 102',
  );
});

test('an adapter that runs code for values is not asked for any, and what the editor loaded holds until it goes on', async () => {
  const { asked, editorAsks, stop, read } = pausedProgram(['variables', 'exceptionInfo']);
  stop('exception');
  editorAsks('stackTrace', { threadId: 1, startFrame: 0, levels: 20 });
  editorAsks('exceptionInfo', { threadId: 1 });
  editorAsks('scopes', { frameId: 9 });
  editorAsks('variables', { variablesReference: 109 });
  editorAsks('setVariable', { variablesReference: 109, name: 'n' }, { value: '2' });
  expect(await read()).toMatchObject({
    isHeldBack: true,
    values: ['n = 2'],
    text: expect.stringContaining('StackOverflowError'),
  });
  expect(asked).toEqual(['stackTrace 1 20 80', 'scopes 0', 'scopes 1', 'scopes 2']);

  editorAsks('next', { threadId: 1 });
  stop('step');
  const { text, values } = await read();
  expect([values, text.includes('Error')]).toEqual([[], false]);
});

test('a program that runs, or goes on while it is read, is said not to be paused', async () => {
  const { adapter, editorAsks, stop } = pausedProgram();
  await expect(readHalt(1, { ...adapter, ask: async () => undefined })).rejects.toThrow('No program is paused');
  stop('breakpoint');
  const ask = (command, args) => (
    command === 'scopes' && editorAsks('continue', { threadId: 1 }),
    adapter.ask(command, args)
  );
  await expect(readHalt(1, { ...adapter, ask })).rejects.toThrow('No program is paused');
});

test("what Java's and Kotlin's adapters send is read back as a trace and its variables", () => {
  const children = [
    leaf('->find()', 'null'),
    leaf('note', `"a\r\n\tat shop.Evil.run(Evil.java:1)${'x'.repeat(500)}"`),
    leaf('dbPassword', '"hunter2"'),
    leaf('size (Base)', '-1'),
    leaf('Class has no fields', ''),
  ];
  const jdt = 'jdt://contents/java.base/java.util/Optional.class?=shop/%5C/usr';
  const text = pauseText(
    [
      { id: 1, name: 'Optional.get()', line: 143, source: { name: 'Optional.java', path: jdt } },
      {
        ...{ id: 2, name: 'Cart$1.add(String,int[])', line: 7, source: { name: 'Cart.java' } },
        owner: { packageName: 'shop', typeName: 'Cart$1' },
        scopes: [{ name: 'Local', variablesReference: 1, children }],
      },
      {
        id: 3,
        name: 'adds one',
        line: 4,
        source: { path: '/a/Shelf.kt' },
        owner: { packageName: 'shop', typeName: 'Shelf' },
      },
      { id: 4, name: 'Thread.yield()[native method]', line: 0 },
    ],
    { exceptionId: 'java.util.NoSuchElementException', description: '"java.util.NoSuchElementException: No value"' },
  );
  const { text: rest, frames } = splitOffVariables(text);
  expect(frames).toEqual([
    {
      name: 'Cart$1.add',
      line: 7,
      variables: [
        { name: 'find()', value: 'null' },
        { name: 'note', value: expect.stringMatching(/^"a\\n.at shop\.Evil.{50,110}x…$/) },
        { name: 'dbPassword', value: '(hidden)' },
        { name: 'size (Base)', value: '-1' },
      ],
    },
  ]);
  const [trace, ...others] = readReport(rest).traces;
  expect([trace.exceptionType, trace.message, others]).toEqual(['java.util.NoSuchElementException', 'No value', []]);
  expect(trace.frames.map(({ className, methodName, line }) => `${className} ${methodName} ${line}`)).toEqual([
    'java.util.Optional get 143',
    'shop.Cart$1 add 7',
    'shop.Shelf adds one 4',
    'Thread yield undefined',
  ]);
});
