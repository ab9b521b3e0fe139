import type { IndexedMethod, Neighbour, Relation } from '../codebase/codebase';
import type { Clues } from './clues';
import { groupBy, Tally } from './collections';

/** Each step outwards asks the graph about this many methods, which bounds a ranking's time. */
const FRONTIER = 40;
const CALL_DEPTH = 3;
/** The callers of a method that is used everywhere are many, slow to fetch and unrelated. */
const MAX_USERS_OF_NAME = 400;
const GUESSED_EDGE = 0.5;

type Way = Relation | 'targets';

/** The part of the call graph round the methods that a report points to. */
export class Neighbourhood {
  private readonly edges = new Map<Way, Map<IndexedMethod, Neighbour[]>>();

  private constructor(private readonly clues: Clues) {}

  /** `seeds` weighs the methods to look round. */
  static explore(clues: Clues, seeds: Tally<IndexedMethod>): Neighbourhood {
    const neighbourhood = new Neighbourhood(clues);
    const origins = seeds.largest(FRONTIER);
    neighbourhood.fetch(
      'callers',
      origins.filter((method) => !isUsedEverywhere(method, clues)),
    );
    for (const relation of ['writers', 'readers'] as const) {
      neighbourhood.fetch(relation, origins.slice(0, FRONTIER / 2));
    }
    let reached = seeds;
    for (let depth = 0; depth < CALL_DEPTH; depth++) {
      neighbourhood.fetch('callees', reached.largest(FRONTIER));
      const declared = neighbourhood.spread(reached, 'callees').largest(FRONTIER * 2);
      neighbourhood.fetch('overriders', [...origins, ...declared]);
      neighbourhood.fetch('targets', [...reached.largest(FRONTIER), ...declared]);
      reached = neighbourhood.spreadThroughCalls(reached);
    }
    return neighbourhood;
  }

  /** The edges that leave a method, or the anonymous classes in it. None if it lies beyond what was fetched. */
  of(method: IndexedMethod, relation: Way): readonly Neighbour[] {
    return this.edges.get(relation)?.get(method) ?? [];
  }

  /** Passes each method's weight on to its neighbours. Each gets less where there are many, or the edge is a guess. */
  spread(weights: Tally<IndexedMethod>, relation: Way, follows?: (edge: Neighbour) => boolean): Tally<IndexedMethod> {
    const [known, reached] = [this.edges.get(relation), new Tally<IndexedMethod>()];
    for (const origin of known?.size ? weights.keys() : []) {
      const all = known!.get(origin);
      if (!all?.length) continue;
      const [edges, weight] = [follows ? all.filter(follows) : all, weights.of(origin)];
      for (const { method, certainty } of edges) {
        const target = this.clues.scope.outermost(method);
        const share = (certainty === 'exact' ? 1 : GUESSED_EDGE) / Math.sqrt(edges.length);
        if (target !== origin) reached.add(target, weight * share);
      }
    }
    return reached;
  }

  /**
   * Spreads to all that a call may run: its declared target, the methods that override that, and the SQL that carries it
   * out. A framework's edge, such as an event's to its listener, counts as a call.
   */
  spreadThroughCalls(weights: Tally<IndexedMethod>, follows?: (edge: Neighbour) => boolean): Tally<IndexedMethod> {
    const reached = this.spread(weights, 'callees', follows);
    const further = [
      this.spread(reached, 'overriders'),
      this.spread(reached, 'targets', ({ via }) => via === 'runs'),
      this.spread(weights, 'targets', (edge) => edge.via !== 'injects' && (follows?.(edge) ?? true)),
    ];
    for (const more of further) for (const [method, weight] of more) reached.add(method, weight);
    return reached;
  }

  private fetch(relation: Way, methods: readonly IndexedMethod[]): void {
    const { codebase, scope } = this.clues;
    const known = this.edges.get(relation) ?? new Map<IndexedMethod, Neighbour[]>();
    this.edges.set(relation, known);
    const missing = new Set(methods.filter((method) => !known.has(method)));
    if (missing.size === 0) return;
    const isAboutCode = relation !== 'overriders' && relation !== 'callers';
    const origins = [...missing].flatMap((method) =>
      isAboutCode ? scope.fileOf(method).methods.filter((part) => scope.outermost(part) === method) : [method],
    );
    const edges = codebase.nearby(origins, relation).filter(({ method }) => scope.has(method));
    const byOrigin = groupBy(edges, ({ origin }) => scope.outermost(origin));
    for (const method of missing) known.set(method, byOrigin.get(method) ?? []);
  }
}

function isUsedEverywhere({ outline }: IndexedMethod, { methodSearch, words, codebase }: Clues): boolean {
  const users = methodSearch('body').postings(words.whole(outline.simpleName) ?? '').documents.length;
  return (
    outline.visibility === 'public' && users / codebase.methodsNamed(outline.simpleName).length > MAX_USERS_OF_NAME
  );
}
