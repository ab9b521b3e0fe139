// Random sequences of what a user does and what befalls them, against a simple model of what they should see.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { History } from '../../src/extension/history/history';
import { HistoryFolder } from '../../src/extension/history/history-folder';
import { Investigator } from '../../src/extension/investigations/investigator';
import { PanelStore } from '../../src/extension/panel/panel-store';
import type { Investigation } from '../../src/protocol/investigation';
import { testOf } from '../../src/weighing/conclusion';
import { backing, investigate, named, type Replies, reports, supposing } from '../investigation/harness';
import { indexExample } from '../support/codebase';
import { temporaryFolder } from '../support/paths';
import { SteppedEngine } from './stepped-engine';

/** What the user should see of one investigation. `tests` are in the order in which the agents get to them. */
interface Expected {
  id: string;
  run: string;
  ruledOut: string[];
  tests: { subject: string; status: string }[];
  fix?: string;
  solution?: string;
}

const TEXTS = ['Codes.money rounds wrongly', 'Codes.stem cuts too early'];
const cacheDirectory = temporaryFolder();
let depot: Codebase;
let replies: Replies;

beforeAll(async () => {
  depot = await indexExample();
  replies = { ...(await backing(depot, 'Codes.stem')), ...supposing({ 'PriceCalculator.lineTotal': 60 }) };
  await investigate(depot, reports.variant, replies, { cacheDirectory });
});

function openWindow(path: string) {
  const engine = new SteppedEngine(depot, replies, cacheDirectory);
  const store = new PanelStore();
  const folder = new HistoryFolder(path);
  const history = new History(folder, store);
  return { engine, store, folder, history, investigator: new Investigator(engine, store, history, async () => ({})) };
}

/** The extension and the model side by side. Each action is done to both. */
class Session {
  private readonly path = temporaryFolder();
  window = openWindow(this.path);
  all: Expected[] = [];
  open: Expected | undefined;

  async run() {
    this.leave();
    void this.window.investigator.locate(reports.variant);
    await this.window.engine.settled();
    const { id } = this.window.store.state.investigation!;
    this.open = { id, run: this.window.engine.isServerDown ? 'finished' : 'due', ruledOut: [], tests: [] };
    this.all.push(this.open);
  }

  async refusedReport() {
    await expect(this.window.investigator.locate('\0\0\0\u0001')).rejects.toMatchObject({ kind: 'input' });
  }

  async rule(n: number) {
    if (!this.open) return;
    const methodId = this.methodId(n);
    if (this.open.solution) return this.expectClosed({ kind: 'rule-out', methodId });
    const isOut = this.open.ruledOut.includes(methodId);
    await this.window.investigator.steer({ kind: isOut ? 'rule-in' : 'rule-out', methodId });
    this.open.ruledOut = isOut ? this.open.ruledOut.filter((id) => id !== methodId) : [...this.open.ruledOut, methodId];
  }

  /** Names the culprit, which stops the agents and is no longer ruled out, or takes that back. */
  async solve(n: number) {
    if (!this.open) return;
    const place = this.open.solution ? undefined : depot.method(this.methodId(n));
    await this.window.investigator.solve(place);
    this.open.solution = place?.id;
    this.open.ruledOut = this.open.ruledOut.filter((id) => id !== place?.id);
    if (place) this.expectStop();
  }

  dig(n: number) {
    return this.ask({ kind: 'dig-deeper', methodId: this.methodId(n) }, this.methodId(n));
  }

  suppose(n: number) {
    return this.ask({ kind: 'hypothesis', text: TEXTS[n % 2] }, TEXTS[n % 2]);
  }

  /** The agents get a few answers, which end nothing, or all that they ask for. */
  async answer(n: number) {
    const { engine, store } = this.window;
    if (n % 3 === 0 || engine.isServerDown) {
      while (store.state.working) await engine.answer('agents');
      if (this.open?.run === 'due') this.open.run = 'finished';
      this.endTests(engine.isServerDown ? 'failed' : 'finished');
    } else if (this.open?.run === 'due') {
      const isInTheWalk = () => store.state.investigation!.inquiries.some(({ tree }) => tree?.children.length);
      for (let left = n; left > 0 && !isInTheWalk(); left--) await engine.answer('agents');
    }
  }

  stop() {
    this.window.investigator.stop();
    this.expectStop();
  }

  /** The server goes down or comes back. Going down fails all that is due. */
  async toggleServer() {
    this.window.engine.isServerDown = !this.window.engine.isServerDown;
    if (this.window.engine.isServerDown) await this.answer(0);
  }

  /** It costs the one thing that the agents were doing, and every fix. What waited goes on. */
  crash() {
    this.window.engine.crash();
    const first = this.open?.tests.find(({ status }) => status === 'due');
    if (this.open?.run === 'due') this.open.run = 'stopped';
    else if (first) first.status = 'failed';
    this.endFixes('failed');
  }

  fix() {
    if (!this.open) return;
    const about = { subject: this.open.id, isCheckBlocked: false };
    this.window.investigator.fixWork.propose(about, { models: {} }).catch(expectToldInWords);
    if (!this.window.engine.isServerDown) this.open.fix = 'running';
  }

  async answerFixes() {
    await this.window.engine.answer('repair');
    this.endFixes('unverified');
  }

  stopFix() {
    this.window.investigator.fixWork.stop();
    if (this.open?.fix === 'running') this.open.fix = 'stopped';
  }

  close() {
    this.window.investigator.close();
    this.leave();
  }

  async reopen(n: number) {
    const chosen = this.all[n % this.all.length];
    if (!chosen) return;
    await this.window.investigator.reopen(chosen.id);
    if (chosen !== this.open) this.leave();
    this.open = chosen;
  }

  async delete(n: number) {
    const [doomed] = this.all.splice(n % this.all.length, 1);
    if (doomed) await this.window.investigator.delete(doomed.id);
    if (doomed === this.open) this.open = undefined;
  }

  /** The window is gone without a last word, so all that counts is what was on the disk by then. */
  async reload() {
    const before = this.window.store.state.investigation;
    this.window.folder.save = async () => {};
    this.window.engine.dispose();
    this.window = openWindow(this.path);
    await this.window.history.refresh();
    if (this.open) await this.window.investigator.reopen(this.open.id);
    expect(findingsOf(this.window.store.state.investigation)).toEqual(findingsOf(before));
    this.expectStop();
    this.endFixes('stopped');
  }

  async check() {
    const { engine, folder, store } = this.window;
    await engine.settled();
    const { entries, unreadable } = await folder.list();
    const { investigation, fix, working, starting, history } = store.state;
    expect(investigation ? seen(investigation, fix?.repair.status) : undefined).toEqual(this.open && sorted(this.open));
    expect(fix?.subject).toBe(this.open?.fix && this.open.id);
    const statuses = this.open ? [this.open.run, ...this.open.tests.map(({ status }) => status)] : [];
    expect({ working, starting }).toEqual({ working: statuses.includes('due'), starting: null });
    expect(investigation?.suspects.filter(({ id }) => !this.open?.ruledOut.includes(id)).length ?? 10).toBe(10);

    const outcomes = Object.fromEntries(this.all.map(({ id, run, fix }) => [id, [run === 'stopped', fix]]));
    expect(Object.fromEntries(history.map(({ id, outcome, fix }) => [id, [outcome === 'stopped', fix]]))).toEqual(
      outcomes,
    );
    expect([entries.length, unreadable]).toEqual([this.all.length, []]);
  }

  private methodId(n: number) {
    return named(depot, ['PriceCalculator.lineTotal', 'Catalog.find', 'PriceCalculator.total'][n % 3]).id;
  }

  /** Asking for what is due does nothing, and asking for what did not finish tries it again. */
  private async ask(steering, subject: string) {
    if (!this.open) return;
    if (this.open.solution) return this.expectClosed(steering);
    this.window.investigator.steer(steering).catch(expectToldInWords);
    const earlier = this.open.tests.find((test) => test.subject === subject && test.status !== 'finished');
    if (earlier?.status === 'due') return;
    const status = this.window.engine.isServerDown ? 'failed' : 'due';
    this.open.tests = [...this.open.tests.filter((test) => test !== earlier), { subject, status }];
  }

  private async expectClosed(steering) {
    await expect(this.window.investigator.steer(steering)).rejects.toThrow('You closed this investigation');
  }

  private leave() {
    this.expectStop();
    this.open = undefined;
  }

  private expectStop() {
    if (this.open?.run === 'due') this.open.run = 'stopped';
    this.endTests('stopped');
  }

  private endTests(status: string) {
    for (const test of this.open?.tests ?? []) if (test.status === 'due') test.status = status;
  }

  private endFixes(status: string) {
    for (const each of this.all) if (each.fix === 'running') each.fix = status;
  }
}

function expectToldInWords(error: Error) {
  expect(error.name).toMatch(/CulpritError|ModelFault/);
}

function seen({ id, status, ruledOut, inquiries, requests = [], solution }: Investigation, fix?: string): Expected {
  const simply = (word) => (word === 'running' || word === 'waiting' ? 'due' : word);
  const asked = [...inquiries.map((inquiry) => ({ steering: testOf(inquiry), status: inquiry.status })), ...requests];
  const tests = asked.flatMap(({ steering, status }) =>
    steering ? [{ subject: steering.text ?? steering.methodId, status: simply(status) }] : [],
  );
  return sorted({ id, run: simply(status), ruledOut, tests, fix, solution: solution?.id });
}

function sorted(expected: Expected): Expected {
  const tests = expected.tests.toSorted((a, b) => (a.subject + a.status).localeCompare(b.subject + b.status));
  return { ...expected, tests };
}

function findingsOf(investigation: Investigation | null) {
  return {
    suspects: investigation?.suspects.map(({ id, score, hypothesis }) => [id, score, hypothesis?.text]),
    inquiries: investigation?.inquiries.map(({ hypothesis, finding, tree }) => [hypothesis, finding, tree]),
  };
}

const OFTEN = ['rule', 'dig', 'suppose', 'answer', 'answer', 'fix', 'reopen'] as const;
const SELDOM = ['run', 'refusedReport', 'stop', 'toggleServer', 'crash', 'answerFixes', 'stopFix', 'reload'] as const;
const action = fc.tuple(fc.constantFrom(...OFTEN, ...OFTEN, ...SELDOM, 'solve', 'solve', 'close', 'delete'), fc.nat(8));

test(
  'the panel and the history show what the user did, whatever happens in between',
  { timeout: 600_000 },
  async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(action, { maxLength: 25, size: 'max' }), async (actions) => {
        const session = new Session();
        try {
          for (const [name, n] of [['run', 0] as const, ...actions]) {
            await session[name](n);
            await session.check();
          }
        } finally {
          session.window.folder.save = async () => {};
          session.window.engine.dispose();
        }
      }),
      { seed: 10, numRuns: 30 },
    );
  },
);
