import { reverseVia } from '../../protocol/edge-kinds';
import { plainMethod, type GraphEdge, type Method, type Via } from '../../protocol/method';
import type { Links } from '../analysis/links';
import type { Codebase, IndexedMethod, Neighbour, AnyRelation } from '../codebase';
import type { Graph } from './graph';
import { linksOf, type GraphVersion } from './graph-version';
import { queryHops, scanHops, type Hop } from './hops';
import type { Members } from './members';
import { queryPath } from './paths';

const VIA: Record<Exclude<AnyRelation, 'targets' | 'sources'>, Via> = {
  callees: 'call',
  callers: 'caller',
  overriders: 'override',
  overridden: 'override',
  writers: 'field',
  readers: 'field',
};
/** The relations that a path follows. Where several join two methods, the first tells most. */
const ONWARD: AnyRelation[] = ['targets', 'callees', 'overriders'];

/** The graph as it was at one snapshot, in terms of that snapshot's methods. */
export class GraphView {
  private links?: Links[];

  constructor(
    private readonly graph: Graph,
    private readonly version: GraphVersion,
    private readonly codebase: Pick<Codebase, 'method' | 'methods'>,
    private readonly members: Members,
  ) {}

  async neighbours(origins: readonly Method[], relation: AnyRelation): Promise<Neighbour[]> {
    const keys = this.keysOf(origins);
    if (keys.length === 0) return [];
    const hops = await this.graph.ask(this.version, (database) => queryHops(database, keys, relation));
    return this.neighboursOf(keys, hops, relation);
  }

  nearby(origins: readonly Method[], relation: AnyRelation): Neighbour[] {
    const keys = this.keysOf(origins);
    const files = new Set(origins.map(({ file }) => file));
    const own = [...files].flatMap((file) => this.version.records.get(file)?.links ?? []);
    const links = { all: (this.links ??= linksOf(this.version)), own };
    return this.neighboursOf(keys, scanHops(links, keys, relation), relation);
  }

  async path(from: readonly Method[], to: Method): Promise<Neighbour[] | undefined> {
    const [firsts, [last]] = [this.keysOf(from), this.keysOf([to])];
    if (last === undefined || firsts.length === 0) return undefined;
    if (firsts.includes(last)) return [];
    const keys = await this.graph.ask(this.version, (database) => queryPath(database, firsts, last));
    const methods = keys?.map((key) => this.members.method(key)!);
    if (!methods) return undefined;
    const edges = ONWARD.flatMap((relation) => this.nearby(methods, relation));
    return methods
      .slice(1)
      .map((next, place) => edges.find(({ origin, method }) => origin === methods[place] && method === next)!);
  }

  async *edges(): AsyncIterable<GraphEdge> {
    for (const relation of ['callees', 'overridden', 'targets'] as const) {
      for (const edge of await this.neighbours(this.codebase.methods, relation)) {
        const { origin, method, via, detail, certainty } = edge;
        const [kind, line] =
          via === 'override' ? ['overrides', origin.startLine] : [via === 'call' ? 'calls' : via, edge.line];
        yield { from: plainMethod(origin), to: plainMethod(method), kind, line, certainty, ...(detail && { detail }) };
      }
    }
  }

  private keysOf(methods: readonly Method[]): number[] {
    const known = methods.flatMap((method) =>
      this.codebase.methods[(method as IndexedMethod).ordinal] === method
        ? (method as IndexedMethod)
        : (this.codebase.method(method.id) ?? []),
    );
    return [...new Set(known.map((method) => this.members.keyOf(method)))];
  }

  /** By the order of the origins, then by the neighbour's place in the workspace. */
  private neighboursOf(keys: readonly number[], hops: Hop[], relation: AnyRelation): Neighbour[] {
    const byOrigin = new Map(keys.map((key): [number, Neighbour[]] => [key, []]));
    for (const hop of hops) {
      const neighbour = this.neighbourOf(hop, relation);
      if (neighbour) byOrigin.get(hop.origin)!.push(neighbour);
    }
    const all = [...byOrigin.values()].flatMap((neighbours) => neighbours.sort(byPlace));
    // Several files can give rise to the same override, and it counts once.
    const repeats = ({ origin, method, via }: Neighbour, index: number): boolean =>
      via === 'override' && all[index - 1]?.origin === origin && all[index - 1]?.method === method;
    return all.filter((neighbour, index) => !repeats(neighbour, index));
  }

  private neighbourOf(hop: Hop, relation: AnyRelation): Neighbour | undefined {
    const [origin, method] = [this.members.method(hop.origin), this.members.method(hop.method)];
    if (!origin || !method) return undefined;
    const { startLine, endLine } = relation === 'callees' || relation === 'targets' ? origin : method;
    const line = Math.min(startLine + Math.max(hop.lineOffset, 0), endLine);
    const certainty = hop.isGuess ? 'guessed' : 'exact';
    if (relation === 'targets' || relation === 'sources') {
      const { kind, detail } = this.version.derived.label(hop.tag)!;
      const via = relation === 'targets' ? kind : reverseVia(kind);
      return { origin, method, via, line, certainty, ...(detail && { detail }) };
    }
    const via = VIA[relation];
    if (via !== 'field')
      return { origin, method, via, line: via === 'override' ? method.outline.nameLine : line, certainty };
    const field = this.members.field(hop.tag, [origin, method])?.key;
    return field && origin !== method ? { origin, method, via, line, certainty, field } : undefined;
  }
}

function byPlace(a: Neighbour, b: Neighbour): number {
  const rest = ({ field, via, detail, certainty }: Neighbour): string => [field, via, detail, certainty].join();
  return a.method.ordinal - b.method.ordinal || a.line - b.line || (rest(a) < rest(b) ? -1 : 1);
}
