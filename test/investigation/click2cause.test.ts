import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { click2cause, type Lead } from '../../src/investigation/exploring/click2cause';
import type { ExploredStep } from '../../src/protocol/investigation';

const method = (name: string) => ({ id: name, file: 'A.java', name, signature: `${name}()`, startLine: 1, endLine: 9 });

interface Scene {
  /** Each method's callees. The walk starts at `start`. */
  graph: Record<string, string[]>;
  scores: Record<string, number>;
  trivial?: string[];
  /** The method that the judge blames when it stands at another. */
  blames?: Record<string, string>;
  maxDepth?: number;
  parentConfidence?: number;
  calls?: number;
}

/** Walks a graph with a judge that opens every lead, and gives each scratchpad that it saw and the tree as text. */
async function walk({
  graph,
  scores,
  trivial = [],
  blames = {},
  maxDepth = 4,
  parentConfidence = 0.5,
  calls = 99,
}: Scene) {
  const leadsOf = (name: string): Lead[] =>
    (graph[name] ?? []).map((callee, place) => ({
      method: method(callee),
      via: 'call',
      fromLine: place + 2,
      isTrivial: trivial.includes(callee),
    }));
  const scratchpads: string[] = [];
  const { best, branches } = await click2cause({
    start: method('start'),
    calls: leadsOf('start'),
    maxDepth,
    parentConfidence,
    leadsOf: async ({ id }) => leadsOf(id),
    async judge(scratchpad, leads) {
      if (scratchpads.length === calls) return undefined;
      const { id } = scratchpad.at(-1)!.method;
      scratchpads.push(scratchpad.map((hop) => hop.method.id).join(' '));
      const blame = blames[id] ? { methodId: blames[id], lines: [7] } : undefined;
      return { confidence: scores[id]!, reasoning: `about ${id}`, next: leads, blame };
    },
  });
  return { scratchpads, best, branches, chain: best?.chain.map(({ id }) => id).join(' '), tree: drawn(branches) };
}

function drawn(steps: ExploredStep[]): string {
  const draw = ({ id, outcome, children }: ExploredStep) =>
    `${outcome === 'ruled-out' ? '-' : ''}${id}${children.length > 0 ? `(${drawn(children)})` : ''}`;
  return steps.map(draw).join(' ');
}

describe('Click2Cause', () => {
  test('prunes a branch whose confidence drops, and keeps it for the user with the reason', async () => {
    const { scratchpads, tree, chain, branches } = await walk({
      graph: { start: ['a', 'b'], a: ['hidden'] },
      scores: { a: 0.1, b: 0.6 },
    });
    expect(scratchpads).toEqual(['start a', 'start b']);
    expect(tree).toBe('-a b');
    expect(branches[0]).toMatchObject({ outcome: 'ruled-out', reasoning: 'about a', confidence: 0.1 });
    expect(chain).toBe('start b');
  });

  test.each([
    [0.8, 0.6, 'a(b)'],
    [0.7, 0.5, 'a(b)'],
    [0.8, 0.59, '-a'],
    [0.1, 0.1, '-a'],
  ])('after %f, a confidence of %f gives %s', async (parentConfidence, a, tree) => {
    const scene = { graph: { start: ['a'], a: ['b'] }, scores: { a, b: 0.7 }, parentConfidence };
    expect((await walk(scene)).tree).toBe(tree);
  });

  test('backtracks, so that the scratchpad holds only the live path', async () => {
    const { scratchpads, tree, chain } = await walk({
      graph: { start: ['a', 'd'], a: ['b', 'c'], d: ['e'] },
      scores: { a: 0.6, b: 0.1, c: 0.55, d: 0.6, e: 0.8 },
    });
    expect(scratchpads).toEqual(['start a', 'start a b', 'start a c', 'start d', 'start d e']);
    expect(tree).toBe('a(-b c) d(e)');
    expect(chain).toBe('start d e');
  });

  test('ends the whole walk at the threshold', async () => {
    const { scratchpads, best } = await walk({
      graph: { start: ['a', 'z'], a: ['b', 'y'], b: ['x'] },
      scores: { a: 0.6, b: 0.9 },
    });
    expect(scratchpads).toEqual(['start a', 'start a b']);
    expect(best).toMatchObject({ blamed: 'b', score: 0.9 });
  });

  test('visits each method of a cycle once', async () => {
    const { scratchpads } = await walk({
      graph: { start: ['a', 'b'], a: ['a', 'b'], b: ['start', 'a'] },
      scores: { a: 0.6, b: 0.6 },
    });
    expect(scratchpads).toEqual(['start a', 'start a b']);
  });

  test('goes no deeper than it is told, and prefers the longer of two equal chains', async () => {
    const graph = { start: ['a'], a: ['b'], b: ['c'] };
    expect((await walk({ graph, scores: { a: 0.6, b: 0.6, c: 1 }, maxDepth: 2 })).chain).toBe('start a b');
  });

  test('lets the best so far stand when the budget ends', async () => {
    const graph = { start: ['a', 'z'], a: ['b'], b: ['c'] };
    const { chain, tree } = await walk({ graph, scores: { a: 0.7, b: 0.6, c: 1, z: 1 }, calls: 2 });
    expect({ chain, tree }).toEqual({ chain: 'start a', tree: 'a(b)' });
  });

  test('finds no chain when every branch is pruned', async () => {
    expect((await walk({ graph: { start: ['a'] }, scores: { a: 0 } })).best).toBeUndefined();
  });

  test('passes through delegates without a judgement, and they use no depth', async () => {
    const { scratchpads, chain } = await walk({
      graph: { start: ['one'], one: ['two'], two: ['a'] },
      scores: { a: 0.95 },
      trivial: ['one', 'two'],
      maxDepth: 1,
    });
    expect(scratchpads).toEqual(['start one two a']);
    expect(chain).toBe('start one two a');
  });

  test('judges a trivial method that leads nowhere, or to several places', async () => {
    const { scratchpads } = await walk({
      graph: { start: ['getter', 'fork'], fork: ['a', 'b'] },
      scores: { getter: 0.1, fork: 0.1 },
      trivial: ['getter', 'fork'],
    });
    expect(scratchpads).toEqual(['start getter', 'start fork']);
  });

  test('can blame a delegate that it passed through, and the chain keeps its order', async () => {
    const { best } = await walk({
      graph: { start: ['z', 'delegate'], delegate: ['a'] },
      scores: { z: 0, a: 0.95 },
      trivial: ['delegate'],
      blames: { a: 'delegate' },
    });
    expect(best).toMatchObject({ blamed: 'delegate', suspectLines: [7] });
    expect(best?.chain.map(({ id, line }) => `${id}:${line}`)).toEqual(['start:3', 'delegate:7', 'a:1']);
  });

  test('on any graph, judges no method twice and keeps every scratchpad a path within the depth', async () => {
    const names = ['start', ...'abcdefg'];
    const each = <T>(value: fc.Arbitrary<T>) => fc.record(Object.fromEntries(names.map((name) => [name, value])));
    const scenes = fc.record({
      graph: each(fc.shuffledSubarray(names)),
      scores: each(fc.integer({ min: 0, max: 100 }).map((score) => score / 100)),
      trivial: fc.subarray(names.slice(1)),
      maxDepth: fc.integer({ min: 1, max: 4 }),
    });
    const holds = fc.asyncProperty(scenes, async (scene) => {
      const paths = (await walk(scene)).scratchpads.map((scratchpad) => scratchpad.split(' '));
      const judged = paths.map((path) => path.at(-1)!);
      expect(new Set(judged).size).toBe(judged.length);
      for (const path of paths) {
        path.slice(1).forEach((name, place) => expect(scene.graph[path[place]!]).toContain(name));
        expect(path.filter((name) => judged.includes(name)).length).toBeLessThanOrEqual(scene.maxDepth);
      }
    });
    await fc.assert(holds, { seed: 1, numRuns: 200 });
  });
});
