import { plainMethod, type GraphEdge, type Method } from '../../protocol/method';
import type { IndexedFile, IndexedMethod, Neighbour, Relation } from '../codebase';
import { Numbering } from '../text/numbering';
import type { Graph } from './graph';
import type { Hop } from './hops';
import { keyOfMethodId, keysIn } from './schema';

/** The graph in terms of one snapshot's methods. The database moves on; methods that only one side has are left out. */
export class GraphView {
  private index?: { keys: Numbering; methods: IndexedMethod[] };

  constructor(
    private readonly graph: Graph,
    private readonly files: readonly IndexedFile[],
  ) {}

  method(id: string): IndexedMethod | undefined {
    return this.methodWithKey(keyOfMethodId(id));
  }

  /** By the order of `origins`, then by the neighbour's place in the workspace. */
  async neighbours(origins: readonly Method[], relation: Relation): Promise<Neighbour[]> {
    const keys = [...new Set(origins.map(({ id }) => keyOfMethodId(id)))];
    const byOrigin = new Map(keys.map((key): [number, Neighbour[]] => [key, []]));
    for (const hop of await this.graph.hops(keys, relation)) {
      const [origin, method] = [this.methodWithKey(hop.origin), this.methodWithKey(hop.method)];
      if (!origin || !method || (hop.field && origin === method)) continue;
      const line = lineOf(hop, relation, origin, method);
      const certainty = hop.isGuess ? 'guessed' : 'exact';
      byOrigin.get(hop.origin)!.push({ origin, method, line, certainty, ...(hop.field && { field: hop.field }) });
    }
    return [...byOrigin.values()].flatMap((neighbours) => neighbours.sort(byPlace));
  }

  async *edges(): AsyncIterable<GraphEdge> {
    const all = this.files.flatMap(({ methods }) => methods);
    for (const { origin, method, line, certainty } of await this.neighbours(all, 'callees')) {
      yield { from: plainMethod(origin), to: plainMethod(method), kind: 'calls', line, certainty };
    }
    for (const { origin, method, certainty } of await this.neighbours(all, 'overridden')) {
      yield {
        from: plainMethod(origin),
        to: plainMethod(method),
        kind: 'overrides',
        line: origin.startLine,
        certainty,
      };
    }
  }

  private methodWithKey(key: number): IndexedMethod | undefined {
    if (!this.index) {
      const { keys, methods } = (this.index = { keys: new Numbering(), methods: [] as IndexedMethod[] });
      for (const file of this.files) {
        const keyOf = keysIn(file.file);
        for (const method of file.methods) methods[keys.add(keyOf(method.outline.key))] = method;
      }
    }
    return this.index.methods[this.index.keys.find(key) ?? -1];
  }
}

/** Always within the method that holds it, even if that method has been edited since the snapshot. */
function lineOf({ lineOffset }: Hop, relation: Relation, origin: IndexedMethod, method: IndexedMethod): number {
  if (relation === 'overridden' || relation === 'overriders') return method.startLine;
  const { startLine, endLine } = relation === 'callees' ? origin : method;
  return Math.min(startLine + Math.max(lineOffset, 0), endLine);
}

function byPlace(a: Neighbour, b: Neighbour): number {
  return a.method.ordinal - b.method.ordinal || a.line - b.line || ((a.field ?? '') < (b.field ?? '') ? -1 : 1);
}
