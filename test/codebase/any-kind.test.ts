import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import type { Codebase, Neighbour } from '../../src/codebase/codebase';
import type { Program } from '../../src/frameworks/program/program';
import { LeadFinder } from '../../src/investigation/tools/find-leads';
import { viaPhrase } from '../../src/protocol/edge-kinds';
import { openIndex } from '../support/codebase';
import { temporaryFolder, writeFiles } from '../support/paths';
import { edgeLines, RELATIONS, wholeGraph } from './graph-lines';

// A framework of a kind that no table names: a literal "to:NAME" leads to the methods of that name.
vi.mock('../../src/frameworks/frameworks', () => {
  const deriveEdges = ({ files }: Program) => {
    const places = files.flatMap(({ file, outline }) =>
      outline.methods.map((method) => ({ file, key: method.key, method })),
    );
    return places.flatMap((from) =>
      from.method.literals.flatMap(({ text, line }) =>
        places
          .filter(({ method }) => text === `to:${method.simpleName}`)
          .map((to) => ({ kind: 'signals', from, to, line, certainty: 'exact', detail: to.method.simpleName })),
      ),
    );
  };
  return { deriveEdges };
});

const SHOP = {
  'Api.java': 'class Api {\n Store store;\n void post() {\n store.add();\n }\n}',
  'Store.java': 'interface Store { void add(); }',
  'Shelf.java': 'class Shelf implements Store {\n @Override\n public void add() {\n\n String s = "to:audit";\n }\n}',
  'Log.java': 'class Log {\n int n;\n void audit() { n++; }\n int count() { return n; }\n}',
};

const told = (edges?: Neighbour[]) => edges?.map((edge) => `${viaPhrase(edge)} ${edge.method.name}:${edge.line}`);
const only = (codebase: Codebase, name: string) => codebase.methodsNamed(name)[0];

describe.each(['native', 'wasm'])('derived edges on the %s build of Kuzu', (build) => {
  beforeAll(() => void vi.stubEnv('CULPRIT_KUZU', build));
  afterAll(() => void vi.unstubAllEnvs());

  test('are followed both ways, lie on paths, and are the same in memory', async () => {
    const index = await openIndex(temporaryFolder(SHOP));
    await index.refresh();
    const { codebase } = index;
    const [post, audit, count] = ['post', 'audit', 'count'].map((name) => only(codebase, name));
    expect(told(await codebase.neighbours(codebase.methods, 'targets'))).toEqual(['leads to Log.audit:5']);
    expect(told(await codebase.neighbours([audit], 'sources'))).toEqual(['is reached from Shelf.add:5']);
    expect(await edgeLines(codebase)).toContain('Shelf.java#Shelf.add():5 signals Log.java#Log.audit() exact');
    expect(told(await codebase.path([count, post], audit))).toEqual([
      'calls Store.add:4',
      'overridden in Shelf.add:3',
      'leads to Log.audit:5',
    ]);
    expect(await codebase.path([audit], post)).toBeUndefined();
    expect(await codebase.path([post], post)).toEqual([]);
    for (const relation of RELATIONS) {
      expect(codebase.nearby(codebase.methods, relation)).toEqual(
        await codebase.neighbours(codebase.methods, relation),
      );
    }
    const leads = await new LeadFinder(
      codebase,
      false,
      () => 0,
      () => false,
    ).leadsOf(audit);
    expect(leads).toMatchObject([{ via: 'reverse-signals', detail: 'audit', atLine: 5 }]);
  });

  test('are replaced after an edit and kept by the cache, and an older snapshot keeps its own', async () => {
    const [folder, cacheDirectory] = [temporaryFolder(SHOP), temporaryFolder()];
    const index = await openIndex(folder, { cacheDirectory });
    await index.refresh();
    const [old, oldGraph] = [index.codebase, await wholeGraph(index.codebase)];
    writeFiles(folder, {
      'Shelf.java': SHOP['Shelf.java'].replace('audit', 'count'),
      'Api.java': 'class Api { void post() { new Log().audit(); } }',
    });
    await index.refresh();
    const graph = await wholeGraph(index.codebase);
    expect(graph).toContain('Shelf.java#Shelf.add():5 signals Log.java#Log.count() exact');
    expect(graph.join()).not.toContain('signals Log.java#Log.audit()');
    expect(await index.codebase.path([only(old, 'post')], only(old, 'audit'))).toHaveLength(1);
    expect(await old.path([only(old, 'post')], only(old, 'audit'))).toHaveLength(3);
    expect(await wholeGraph(old)).toEqual(oldGraph);
    await index.close();
    const reopened = await openIndex(folder, { cacheDirectory });
    await reopened.refresh();
    expect(await wholeGraph(reopened.codebase)).toEqual(graph);
    expect(reopened['graph'].bulkLoads).toBe(0);
  });
});

test('a kind reads as itself in both directions', () => {
  expect(viaPhrase({ via: 'publishes', detail: '$&Placed' })).toBe('publishes $&Placed to');
  expect(viaPhrase({ via: 'publishes' })).toBe('publishes to');
  expect(viaPhrase({ via: 'reverse-publishes', detail: 'Placed' })).toBe('receives Placed from');
  expect(viaPhrase({ via: 'constructor' })).toBe('leads to');
});
