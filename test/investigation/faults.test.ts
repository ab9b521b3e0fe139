import { beforeAll, describe, expect, test } from 'vitest';
import type { Codebase } from '../../src/codebase/codebase';
import { ModelFault } from '../../src/model/fault';
import { type Investigation, MODEL_STAGES, STAGE_WORDS } from '../../src/protocol/investigation';
import { standingOf } from '../../src/weighing/conclusion';
import { outcomeOf } from '../../src/weighing/outcome';
import { indexExample } from '../support/codebase';
import { allDone, backing, investigate, type Replies, reports, statusesOf, supposing, TASKS } from './harness';

let depot: Codebase;
let right: Replies;
let alone: Investigation;

beforeAll(async () => {
  depot = await indexExample();
  right = await backing(depot, 'Codes.stem');
  alone = (await investigate(depot, reports.variant)).result;
});

const fromTheTrace = (): Replies => ({ ...right, ...supposing({ 'PriceCalculator.lineTotal': 60 }) });

describe('a stop', () => {
  async function stoppedAt(task: string, turn = 1) {
    const stop = new AbortController();
    const replies = fromTheTrace();
    let turns = 0;
    const hanging: Replies[string] = (shown, request) => {
      if (++turns < turn) return replies[task]!(shown, request);
      setImmediate(() => stop.abort());
      return new Promise(() => {});
    };
    return investigate(depot, reports.variant, { ...replies, [task]: hanging }, { signal: stop.signal });
  }

  test.each(Object.values(TASKS))('during %s leaves a ranking and no open stage', async (task) => {
    const { result, tasks, updates } = await stoppedAt(task);
    expect(result).toMatchObject({ status: 'stopped', warnings: [], suspects: { length: 10 } });
    expect(tasks.at(-1)).toBe(task);
    expect(new Set(Object.values(statusesOf(result)))).toEqual(new Set(['done', 'stopped']));
    expect(updates.at(-1)).toBe(result);
  });

  test('in the middle of a walk keeps the chain so far', async () => {
    const { result } = await stoppedAt('explore', 2);
    const { tree, finding } = result.inquiries.find((inquiry) => inquiry.finding)!;
    expect(finding?.chain.map(({ name }) => name)).toEqual(['PriceCalculator.lineTotal', 'Catalog.find']);
    expect(tree?.children).toMatchObject([{ name: 'Catalog.find', outcome: 'chain' }]);
    expect(result.inquiries.filter(({ finding }) => finding).map(standingOf)).toEqual(['stopped']);
  });
});

describe('a failing model', () => {
  test.each(MODEL_STAGES)('costs only %s, which says why', async (stage) => {
    const failing = { ...right, [TASKS[stage]]: () => new ModelFault('out-of-memory', 'It ran out of memory.') };
    const { result } = await investigate(depot, reports.variant, failing);
    expect(statusesOf(result)).toEqual({ ...allDone, [stage]: 'failed' });
    expect(result.stages.find(({ name }) => name === stage)?.detail).toBe('It ran out of memory.');
    expect(result.warnings).toEqual([`${STAGE_WORDS[stage]} failed. It ran out of memory.`]);
    expect(result.suspects[0]?.name).toBe('Codes.stem');
  });

  test('is told of once, however many stages it fails', async () => {
    const failing = new Proxy({}, { get: () => () => new ModelFault('out-of-memory', 'It ran out of memory.') });
    const { result } = await investigate(depot, reports.variant, failing);
    expect(result.warnings.filter((warning) => warning.includes('memory'))).toEqual([
      'Screening the leading candidates, rewriting the report, filtering candidates, forming hypotheses and ' +
        'testing hypotheses failed. It ran out of memory.',
    ]);
    expect(outcomeOf(result)).toBe('failed');
    expect(result.inquiries.map(standingOf)).toEqual(['failed', 'failed', 'untested']);
  });

  test('that only rambles leaves the first ranking as it was', async () => {
    const { result } = await investigate(depot, reports.variant, new Proxy({}, { get: () => () => 'As an AI, I' }));
    expect(result.suspects).toEqual(alone.suspects);
    expect(result.usage.calls).toBeLessThan(15);
    expect(Object.values(statusesOf(result))).not.toContain('running');
    expect(statusesOf(result)).toMatchObject({ hypothesize: 'failed', investigate: 'failed', observe: 'skipped' });
  });

  test('in a walk leaves what the walk had found', async () => {
    const replies = fromTheTrace();
    const explore: Replies[string] = (shown, request) =>
      shown.methods.length > 2 ? 'oops' : replies.explore!(shown, request);
    const { result } = await investigate(depot, reports.variant, { ...replies, explore });
    expect(result.inquiries.find(({ finding }) => finding)?.tree?.children[0]?.name).toBe('Catalog.find');
    expect(result.warnings.join()).toContain('Following the calls failed.');
  });

  test('keeps the hypotheses that it finished before it was cut off', async () => {
    const hypothesize: Replies[string] = (shown, request) =>
      JSON.stringify(right.hypothesize!(shown, request)).replace(/("4":.{20}).*/, '$1');
    const { result } = await investigate(
      depot,
      reports.variant,
      { ...right, hypothesize },
      { settings: { effort: 'quick' } },
    );
    expect(result.inquiries).toHaveLength(3);
    expect(result.warnings).toEqual(['scripted wrote 3 of 10 hypotheses.']);
  });

  test('has its invented methods left out', async () => {
    const filter = () => ({ reasoning: '', picks: [999, 2, 2, 0, -4] });
    const { result } = await investigate(
      depot,
      reports.variant,
      { ...right, screen: () => 0, filter },
      { settings: { effort: 'quick' } },
    );
    expect(result.picks?.methodIds).toEqual([alone.candidates[1]!.id]);
    expect(result.warnings).toEqual(['scripted chose methods that it was not offered. They were left out.']);
  });

  test.each([
    ['filter', { reasoning: '', picks: [999] }],
    ['filter', { reasoning: '', picks: ['Ghost.method'] }],
    ['observe', { 1: { reasoning: '', role: 'cause', score: 250 } }],
    ['observe', { 1: { reasoning: '', role: 'guilty', score: 90 } }],
  ])('is asked once more after %s says %j, and then the stage falls back', async (task, reply) => {
    const { result, tasks } = await investigate(depot, reports.variant, { ...right, [task]: () => reply });
    expect(tasks.filter((asked) => asked === task)).toHaveLength(2);
    expect(statusesOf(result)[task]).toBe('failed');
    for (const { score } of result.suspects) expect(score > 0 && score <= 1).toBe(true);
  });
});
