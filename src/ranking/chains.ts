import type { IndexedMethod, Neighbour, AnyRelation } from '../codebase/codebase';
import { plainMethod, type ChainStep } from '../protocol/method';
import { groupBy, Tally } from './collections';
import { chainAlongTrace } from './evidence/trace-chain';
import type { Leads } from './signals/signal';

const MAX_ANCHORS = 20;
const MAX_STEPS = 5;
const MAX_CALLERS = 2;

type Way = Exclude<AnyRelation, 'sources'>;

const FORWARD: Way[] = ['callees', 'overriders', 'targets'];
/** Only straight from the evidence: after a call, these would lead to code that has nothing to do with the report. */
const SIDEWAYS: Way[] = ['callers', 'writers', 'readers'];
const ONWARD_WAYS: Record<string, Way> = { call: 'callees', override: 'overriders' };

interface Hop {
  relation: Way;
  edge: Neighbour;
}

function wayOf(hop: Hop | undefined): Pick<ChainStep, 'via' | 'detail'> | undefined {
  return hop && { via: hop.edge.via, ...(hop.edge.detail && { detail: hop.edge.detail }) };
}

/** The shortest ways over the graph's edges from the report's evidence to each method. */
export class Chains {
  private readonly paths = new Map<IndexedMethod, Hop[]>();
  private readonly anchors: IndexedMethod[];

  constructor(private readonly leads: Leads) {
    const { all, frames, named, exercised } = leads.anchors;
    // A test that only quotes the report's message had no part in the failure.
    const onlyQuotes = (method: IndexedMethod): boolean =>
      leads.scope.fileOf(method).isTest && ![frames, named, exercised].some((anchors) => anchors.has(method));
    this.anchors = new Tally([...all].filter(([method]) => !onlyQuotes(method))).largest(MAX_ANCHORS);
    for (const anchor of this.anchors) this.paths.set(anchor, []);
    let frontier = this.extend(this.anchors, FORWARD);
    this.extend(this.anchors, SIDEWAYS);
    for (let steps = 2; steps < MAX_STEPS; steps++) frontier = this.extend(frontier, FORWARD);
  }

  async to(method: IndexedMethod): Promise<ChainStep[] | undefined> {
    const alongTrace = chainAlongTrace(method, this.leads.evidence);
    if (alongTrace && alongTrace.length > 1) return alongTrace;
    return this.stepsOf((await this.fromHandler(method)) ?? this.fromAnchor(method), method) ?? alongTrace;
  }

  private async fromHandler(method: IndexedMethod): Promise<Hop[] | undefined> {
    const start = this.leads.evidence.reached.get(method)?.start.place;
    const edges = start && start !== method ? await this.leads.codebase.path([start], method) : undefined;
    return edges?.map((edge) => ({ edge, relation: ONWARD_WAYS[edge.via] ?? 'targets' }));
  }

  private fromAnchor(method: IndexedMethod): Hop[] | undefined {
    const path = this.paths.get(this.leads.scope.outermost(method));
    return path?.length === 0 ? this.callsInto(method) : path;
  }

  private stepsOf(hops: Hop[] | undefined, method: IndexedMethod): ChainStep[] | undefined {
    const last = hops?.at(-1);
    if (!hops || last?.edge.method !== method) return undefined;
    const steps = hops.map(({ edge, relation }, index): ChainStep => {
      const line =
        relation === 'callees' || relation === 'targets' ? edge.line : this.lineIn(edge.origin, hops[index - 1]);
      return { ...plainMethod(edge.origin), ...wayOf(hops[index - 1]), line };
    });
    return [...steps, { ...plainMethod(method), ...wayOf(last), line: this.lineIn(method, last) }];
  }

  /** Follows edges one step from the frontier, and gives the methods that were reached for the first time. */
  private extend(frontier: IndexedMethod[], relations: Way[]): IndexedMethod[] {
    const { codebase, neighbourhood } = this.leads;
    const derived = groupBy(
      relations.includes('targets') ? codebase.nearby(frontier, 'targets') : [],
      ({ origin }) => origin,
    );
    const reached: IndexedMethod[] = [];
    for (const origin of frontier) {
      const path = this.paths.get(origin)!;
      for (const relation of relations) {
        const edges = relation === 'targets' ? derived.get(origin) : neighbourhood.of(origin, relation);
        for (const edge of edges ?? []) {
          // An edge out of an anonymous class can start a chain, but no edge leads into the class from its encloser.
          if (this.paths.has(edge.method) || (path.length > 0 && edge.origin !== origin)) continue;
          this.paths.set(edge.method, [...path, { relation, edge }]);
          reached.push(edge.method);
        }
      }
    }
    return reached;
  }

  /** For a method that is evidence itself: the other evidence that calls down to it. */
  private callsInto(method: IndexedMethod): Hop[] {
    const hops: Hop[] = [];
    const visited = new Set([method]);
    for (let target = method; hops.length < MAX_CALLERS; target = hops[0]!.edge.origin) {
      const call = this.anchors.flatMap((anchor) => (visited.has(anchor) ? [] : this.callsOf(anchor, target)))[0];
      if (!call) break;
      hops.unshift(...call);
      visited.add(call[0]!.edge.origin);
    }
    return hops;
  }

  /** The ways in which one method calls another: directly, or through a method that the other overrides. */
  private callsOf(caller: IndexedMethod, target: IndexedMethod): Hop[][] {
    const { neighbourhood } = this.leads;
    return neighbourhood.of(caller, 'callees').flatMap((edge): Hop[][] => {
      if (edge.method === target) return [[{ relation: 'callees', edge }]];
      const override = neighbourhood.of(edge.method, 'overriders').find(({ method }) => method === target);
      return override
        ? [
            [
              { relation: 'callees', edge },
              { relation: 'overriders', edge: override },
            ],
          ]
        : [];
    });
  }

  /** The line to look at in a step that no call leaves: where the edge to it lands, or where the report points. */
  private lineIn(method: IndexedMethod, arrival: Hop | undefined): number {
    if (arrival && SIDEWAYS.includes(arrival.relation)) return arrival.edge.line;
    const { frames, links, messages, pointers } = this.leads.evidence;
    const pointed = [...frames, ...links, ...messages].find((entry) => entry.method === method);
    const line = (pointed ?? pointers.find(({ place }) => place === method))?.line ?? 0;
    return Math.max(line <= method.endLine ? line : 0, method.outline.nameLine);
  }
}
