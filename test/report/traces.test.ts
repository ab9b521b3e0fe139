import { describe, expect, test } from 'vitest';
import { readReport } from '../../src/report/read-report';
import { inTellingOrder } from '../../src/report/traces/telling-order';
import { formText } from './forms';

const framesOf = (text: string) =>
  readReport(text).traces.flatMap(({ frames }) =>
    frames.map(({ className, methodName, line }) => `${className} ${methodName} ${line ?? '-'}`),
  );
const outlineOf = (text: string) =>
  inTellingOrder(readReport(text).traces).map(({ role, threadState, exceptionType, message, frames }) =>
    [threadState ?? role, exceptionType, message, frames.map(({ methodName }) => methodName).join()]
      .filter(Boolean)
      .join(' | '),
  );
const at = (method: string, indent = '\t') => `${indent}at a.Cart.${method}(Cart.java:1)`;

describe('frames', () => {
  test.each([
    ['at a.b.Cart.add(Unknown Source)', 'a.b.Cart add -'],
    ['at a.b.Cart.add(Unknown Source:12)', 'a.b.Cart add -'],
    ['at a.b.Cart.add(Native Method)', 'a.b.Cart add -'],
    ['at a.b.Cart.add(SourceFile:12)', 'a.b.Cart add 12'],
    ['at a.b.Cart.add(Cart.java)', 'a.b.Cart add -'],
    ['at a.b.Cart.add(Cart.java:-1)', 'a.b.Cart add -'],
    ['at a.b.Cart.add(Cart.java:12) <5 internal lines>', 'a.b.Cart add 12'],
    ['at a.b.Cart.add(shop@1.0/Cart.java:12)', 'a.b.Cart add 12'],
    ['at loader/shop@1.0-SNAPSHOT/a.b.Cart.add(Cart.java:12)', 'a.b.Cart add 12'],
    ['at a.b.Cart$$Lambda$14/0x0000000800c03000.run(Unknown Source)', 'a.b.Cart$$Lambda$14 run -'],
    ['at a.b.Cart.(Cart.java:12)', 'a.b.Cart <init> 12'],
    ['at a.b.Cart.add(Cart.ja', 'a.b.Cart add -'],
    ['at a.b.Cart.add', 'a.b.Cart add -'],
    ['at a.b.Cart#add(Cart.java:12)', 'a.b.Cart add 12'],
    ['at void a.b.Cart.add(java.lang.String, int) (Cart.java:12)', 'a.b.Cart add 12'],
    ['at Main.main(Main.java:3)', 'Main main 3'],
    ['at a.b.Größe.wähle(Größe.java:12)', 'a.b.Größe wähle 12'],
    ['at a.b.订单.取消(订单.java:12)', 'a.b.订单 取消 12'],
    ['错误发生在a.b.Cart.add(Cart.java:12)这一行', 'a.b.Cart add 12'],
    ['at a.b.CartKt.total(Cart.kt:12)', 'a.b.CartKt total 12'],
    ['at a.b.Cart.\\_add\\_all(Cart.java:12)', 'a.b.Cart _add_all 12'],
    ['  [2] a.b.Cart.add (Cart.java:1,204)', 'a.b.Cart add 1204'],
    ['Breakpoint hit: "thread=main", a.b.Cart.add(), line=12 bci=0', 'a.b.Cart add 12'],
    ['\tBigCart(Cart).add(String) line: 12\t', 'Cart add 12'],
    ['\tBigCart<T>(Cart<K,V>).add(K) line: not available\t', 'Cart add -'],
    ['add(String, int):12, Cart$Line (a.b), Cart.java', 'a.b.Cart$Line add 12'],
    ['Cart.add(String)  Cart.java 12:1', 'Cart add 12'],
    ['j  a.b.Cart.add(Ljava/lang/String;)V+12', 'a.b.Cart add -'],
    ['__a.b.Cart.add(Cart.java:12)__', 'a.b.Cart add 12'],
    ['com.b.Cart.ad\nd(Cart.java:12)', 'com.b.Cart add 12'],
    ['at com.b.Ca\\\nrt.add(Cart.java:12)', 'com.b.Cart add 12'],
    ['add:12, Cart', 'Cart add 12'],
    ['[ERROR]   CartTest.addsOne:18 expected: <1> but was: <2>', 'CartTest addsOne 18'],
    ['at Object.run (/srv/app/index.js:10:15)', '  10'],
    ['at a.b.CartTest$adds an item$1.invokeSuspend(CartTest.kt:12)', 'a.b.CartTest$adds an item$1 invokeSuspend 12'],
    ['It fails at a.b.Cart.add(Cart.java:12), I think.', 'a.b.Cart add 12'],
  ])('%s', (text, frame) => expect(framesOf(`Broken\n\n${text}`)).toEqual([frame]));

  test.each([
    'See the cart (Cart.java:12) for this.',
    'We meet at 10.30 (room 4).',
    'cart.add(Item.class);',
    'The server is shop.example.com:8080',
    'Cart.java:12',
  ])('none in: %s', (text) => expect(framesOf(`Broken\n\n${text}`)).toEqual([]));

  test("a debugger's parameters are erased simple names", () => {
    const [trace] = readReport('Cart.add(java.util.Map<String, List<Line>>, int...) line: 12').traces;
    expect(trace.frames[0].parameterTypes).toEqual(['Map', 'int[]']);
  });
});

describe('chains', () => {
  test('the root cause comes first, then its wrappers from the inside out, then what was suppressed', () => {
    const text = [
      ...['a.OuterException: one', at('outer')],
      ...['\tSuppressed: a.CloseException', at('close', '\t\t'), '\tCaused by: a.DiskError', at('flush', '\t\t')],
      ...['Caused by: a.MiddleException', at('middle'), 'Caused by: a.Oops: three', '\t... 2 more'],
    ];
    expect(outlineOf(text.join('\n'))).toEqual([
      'root | a.Oops | three',
      'wrapper | a.MiddleException | middle',
      'wrapper | a.OuterException | one | outer',
      'suppressed | a.CloseException | close',
      'suppressed | a.DiskError | flush',
    ]);
  });

  test.each(['Caused by:\n', '\nRoot Cause\n\n', 'caused by ', 'Verursacht durch: ', '引起：'])(
    '%j links a cause',
    (link) => {
      const text = `a.OuterException\n${at('buy')}\n${link}a.InnerException\n${at('add')}`;
      expect(outlineOf(text)).toEqual(['root | a.InnerException | add', 'wrapper | a.OuterException | buy']);
    },
  );

  test('a message may span lines, and name another exception', () => {
    const text = `Broken\n\na.OuterException: first line\n\nsecond: see a.OtherException: no\n${at('add')}`;
    expect(outlineOf(text)).toEqual(['root | a.OuterException | first line second: see a.OtherException: no | add']);
  });

  test('also in a log with the newest line first', () => {
    const outer = ['a.OuterException: out', 'and more', at('buy'), at('main')];
    const inner = ['Caused by: a.InnerException: in', 'second', 'third', at('add'), at('fill'), '\t... 2 more'];
    expect(outlineOf([...outer, ...inner].reverse().join('\n'))).toEqual([
      'root | a.InnerException | in second third | add,fill',
      'wrapper | a.OuterException | out and more | buy,main',
    ]);
    expect(outlineOf(outer.reverse().join('\n'))).toEqual(['root | a.OuterException | out and more | buy,main']);
  });

  test('an exception that prose only quotes comes after a printed one', () => {
    const text = `Broken\n\nOnce I saw java.io.IOException: disk full\n\nToday:\na.CartException\n${at('add')}`;
    expect(outlineOf(text)).toEqual(['root | a.CartException | add', 'root | java.io.IOException | disk full']);
  });

  test("another thread's log line does not end a trace", () => {
    const text = `a.CartException\n${at('add')}\n09:14:02 INFO Tick\n${at('buy')}`;
    expect(outlineOf(text)).toEqual(['root | a.CartException | add,buy']);
  });

  test("Log4j's structured JSON", () => {
    const frame = (method: string) => ({ class: 'a.Cart', method, file: 'Cart.java', line: 1 });
    const cause = { name: 'a.InnerException', message: 'in', extendedStackTrace: [frame('add')] };
    const thrown = { name: 'a.OuterException', message: 'out', cause, extendedStackTrace: [frame('buy')] };
    expect(outlineOf(JSON.stringify({ level: 'ERROR', message: 'Failed', thrown }))).toEqual([
      'root | a.InnerException | in | add',
      'wrapper | a.OuterException | out | buy',
    ]);
  });

  test("Sentry's JSON lists the outermost frame first", () => {
    const frames = ['buy', 'add'].map((name) => ({ module: 'a.Cart', function: name, lineno: 1 }));
    const event = { exception: { values: [{ type: 'CartException', value: 'full', stacktrace: { frames } }] } };
    expect(outlineOf(JSON.stringify(event, null, 2))).toEqual(['root | CartException | full | add,buy']);
  });

  test("java.util.logging's XML", () => {
    const frame = '<frame>\n <class>a.Cart</class>\n <method>add</method>\n <line>1</line>\n</frame>';
    const text = `<record><exception>\n<message>a.CartException: full</message>\n${frame}</exception></record>`;
    expect(outlineOf(text)).toEqual(['root | a.CartException | full | add']);
    expect(readReport(text).traces[0].frames[0].line).toBe(1);
  });

  test("the number in Android's Unknown Source is no line", () => {
    const [frame] = readReport('a.CartException\n\tat a.Cart.add(Unknown Source:12)').traces[0].frames;
    expect(frame).toEqual({ className: 'a.Cart', methodName: 'add' });
  });
});

describe('thread dumps', () => {
  test('deadlocked threads come before those that only wait, and the dump leaves no prose or code', () => {
    const text = formText('forms/05-thread-dump.txt');
    expect(outlineOf(text)[0]).toBe('deadlocked | receive,move,run,run');
    expect(readReport(text)).toMatchObject({
      prose: 'Rebalance never finishes\nIt sits at 0% CPU until we kill it. Dump taken while it hung:',
      codeSamples: [],
    });
  });

  test('blocked threads come before running ones, and those before waiting ones', () => {
    const text = [
      '"a" Id=1 WAITING',
      at('idle'),
      '"b" Id=2 RUNNABLE',
      at('spin'),
      '"c" Id=3 BLOCKED on x',
      at('stuck'),
    ];
    expect(outlineOf(text.join('\n'))).toEqual(['blocked | stuck', 'running | spin', 'waiting | idle']);
  });

  test("Spring Boot's dump in JSON", () => {
    const thread = (name: string, threadState: string) => ({
      threadName: name,
      threadState,
      stackTrace: [{ className: 'a.Cart', methodName: name }],
    });
    const dump = { threads: [thread('idle', 'WAITING'), thread('stuck', 'BLOCKED')] };
    expect(outlineOf(JSON.stringify(dump))).toEqual(['blocked | stuck', 'waiting | idle']);
  });

  test('a thread that is parked on a lock is blocked, and one that waits for work is not', () => {
    const parked = (name: string, on: string) =>
      `"${name}" #1 waiting on condition\n   java.lang.Thread.State: WAITING (parking)\n\tat jdk.internal.misc.Unsafe.park(Native Method)\n\t- parking to wait for  <0x1> (a java.util.concurrent.locks.${on})\n${at(name)}\n`;
    const text =
      parked('take', 'AbstractQueuedSynchronizer$ConditionObject') + parked('lock', 'ReentrantLock$NonfairSync');
    expect(outlineOf(text)).toEqual(['blocked | park,lock', 'waiting | park,take']);
  });
});
