// Every way into an investigation, against a stand-in that only notes what it is asked to locate.
import { expect, test } from 'vitest';
import { Starter } from '../../src/extension/attachments/starter';
import { CheckConsent } from '../../src/extension/fix/check-consent';
import { PanelStore } from '../../src/extension/panel/panel-store';

const TEST = { kind: 'test', test: 'CartTest#adds' } as const;
const SINCE = { kind: 'since', revision: 'v1' } as const;
const RAN = { kind: 'failing-test', name: 'CartTest#adds' };
const afterTest = { report: 'It failed.', attachments: [RAN], asked: { attach: [TEST], isWithoutReport: true } };

function setUp({ investigation = null, isTrusted = true, agrees = true } = {}) {
  const [store, values, located] = [new PanelStore(), new Map(), []];
  const memory = { get: (key) => values.get(key), update: async (key, value) => void values.set(key, value) };
  const asked = { count: 0 };
  const askToRunTests = async () => (asked.count++, agrees);
  const consent = new CheckConsent({ isTrusted: () => isTrusted, askToRunTests, memory });
  const investigator = {
    async locate(report, attach, onRanked) {
      located.push([report, ...attach.map(({ kind }) => kind)]);
      onRanked?.();
    },
  };
  const panel = { reveal: async () => {}, send() {} };
  store.update({ investigation });
  const starter = new Starter({ investigator, store, consent, memory, panel, testTimeoutSeconds: () => 5 });
  return { starter, store, consent, located, asked };
}

test('a test runs only in a trusted workspace, after consent that can be withdrawn', async () => {
  const [untrusted, declined, agreed] = [setUp({ isTrusted: false }), setUp({ agrees: false }), setUp()];
  await expect(untrusted.starter.locate('', { request: TEST })).rejects.toThrow('trust the workspace first');
  await declined.starter.locate('', { request: TEST });
  expect([untrusted.located, declined.located]).toEqual([[], []]);

  for (let run = 0; run < 2; run++) await agreed.starter.locate('', { request: TEST });
  await agreed.consent.withdraw();
  await agreed.starter.locate('', { request: TEST });
  expect([agreed.located.length, agreed.asked.count]).toEqual([3, 2]);
});

test('what waits beside the box stays through a refusal, and goes with the report', async () => {
  const { starter, store, located } = setUp();
  await starter.attach(SINCE);
  await expect(starter.locate(' ')).rejects.toThrow('needs a report too');
  expect(store.state.attached).toEqual([SINCE]);
  await starter.locate('It broke.');
  expect([located, store.state.attached]).toEqual([[['It broke.', 'since']], []]);
});

test('only asking for the test runs it again', async () => {
  const { starter, located, asked } = setUp({ investigation: { ...afterTest, question: 'Which cart?' } });
  await starter.rerun(afterTest);
  await starter.attach(SINCE);
  await starter.answer(' The empty one. ');
  await starter.detach('run');
  expect(asked.count).toBe(0);
  await starter.attach(TEST);
  expect(asked.count).toBe(1);
  expect(located).toEqual([
    ['', 'test', 'kept'],
    ['', 'test', 'kept', 'since'],
    ['It failed.\n\nCulprit asked: Which cart?\nAnswer: The empty one.\n', 'test', 'kept'],
    ['It failed.'],
    ['', 'test'],
  ]);
});
