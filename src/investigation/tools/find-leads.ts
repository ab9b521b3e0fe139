import type { Codebase, IndexedMethod, Neighbour, AnyRelation } from '../../codebase/codebase';
import { estimateTokens } from '../../model/tokens';
import { viaPhrase } from '../../protocol/edge-kinds';
import type { Method } from '../../protocol/method';
import type { Spectrum } from '../../ranking/failing-test/spectrum';
import type { Hop, Lead } from '../exploring/click2cause';
import { groupBy } from '../../ranking/collections';
import { divideRoom } from '../prompting/excerpt';
import { labelOf } from './labels';
import { receiverFits } from './receivers';

export interface OfferedLead extends Lead {
  method: IndexedMethod;
  /** How it is connected, in words for the model. */
  relation: string;
  /** From 0 to 2, how likely it is that the receiver of the call is of this implementation's class. */
  fit?: number;
}

const MOST_LEADS = 24;
/** How the places are divided when there are more leads than that. */
const WEIGHTS = { callees: 5, derived: 3, overriders: 2, callers: 2, writers: 2 };
const FIRST_NAMESAKES = 3;
const LOGGING = /(^|\.)(\w*Logg(er|ing)\w*|\w*Log|Timber)\.[^.]+$/;

/** Finds the methods that can be opened from another one. Every hop is an edge of the graph. */
export class LeadFinder {
  private readonly found = new Map<string, Promise<OfferedLead[]>>();

  constructor(
    private readonly codebase: Codebase,
    private readonly includeTests: boolean,
    /** Decides which leads stay when there are too many. */
    readonly promiseOf: (method: IndexedMethod) => number,
    /** Such a method is offered even if it is a logger, a constant or an accessor. */
    private readonly isSuspect: (method: IndexedMethod) => boolean,
    private readonly spectrum?: Spectrum,
  ) {}

  /** What it calls, what a framework joins it to, what overrides it, what calls it and what feeds it. Within each kind, the most promising first, and before all others those that ran. */
  leadsOf(method: Method): Promise<OfferedLead[]> {
    const leads = this.found.get(method.id) ?? this.find(method);
    this.found.set(method.id, leads);
    return leads;
  }

  private async find(method: Method): Promise<OfferedLead[]> {
    const seen = new Set([method.id]);
    const groups = [
      { weight: WEIGHTS.callees, leads: await this.pastAccessors(await this.callees(method)) },
      { weight: WEIGHTS.derived, leads: await this.derived(method) },
      { weight: WEIGHTS.overriders, leads: await this.overriders(method) },
      { weight: WEIGHTS.callers, leads: await this.callers(method) },
      { weight: WEIGHTS.writers, leads: await this.pastAccessors(await this.writers(method)) },
    ].map(({ weight, leads }) => {
      const usable = leads.filter(
        (lead) =>
          this.canOpen(lead.method) &&
          !this.isNoise(lead, method) &&
          !seen.has(lead.method.id) &&
          seen.add(lead.method.id),
      );
      const rated = usable.map((lead) => ({
        lead,
        promise: this.promiseOf(lead.method),
        ran: this.ranFor(lead),
        fit: lead.fit ?? 1,
      }));
      return {
        weight,
        tokens: rated.length,
        rated: withNamesakesLast(rated.sort((a, b) => b.ran - a.ran || b.fit - a.fit || b.promise - a.promise)),
      };
    });
    const places = divideRoom(MOST_LEADS, groups);
    return groups
      .flatMap(({ rated }, group) => rated.slice(0, places[group]))
      .sort((a, b) => b.ran - a.ran)
      .map(({ lead, ran }) =>
        ran === 0 ? lead : { ...lead, relation: `${lead.relation}, ${ran > 0 ? 'ran' : 'did not run'}` },
      );
  }

  /** 1 for a method that a failing run reached, -1 for one that it did not, and 0 where nothing is known. */
  private ranFor({ method }: OfferedLead): number {
    const hasRun = this.spectrum?.hasRun(method);
    return hasRun === undefined ? 0 : hasRun ? 1 : -1;
  }

  canOpen({ outline, fileOrdinal }: IndexedMethod): boolean {
    return outline.hasBody && (this.includeTests || !this.codebase.files[fileOrdinal]?.isTest);
  }

  /** A constant's value is shown with the method that reads it. Within a logging library, loggers are the matter. */
  private isNoise({ method, via }: OfferedLead, from: Method): boolean {
    const { kind, isStatic, branches, startLine, endLine } = method.outline;
    const isConstant = via === 'field' && kind === 'field' && isStatic && branches === 0 && startLine === endLine;
    return !this.isSuspect(method) && (isConstant || (LOGGING.test(method.name) && !LOGGING.test(from.name)));
  }

  /** In a getter's place come the writers of its field, and in a setter's place its callers. */
  private async pastAccessors(leads: OfferedLead[]): Promise<OfferedLead[]> {
    const trivial = leads.filter(
      ({ method, via }) => method.outline.isTrivial && via !== 'override' && !this.isSuspect(method),
    );
    const delegates = new Set((await this.neighboursOfAll(trivial, 'callees')).map(({ origin }) => origin));
    const accessors = trivial.filter(({ method }) => !delegates.has(method) && method.outline.kind !== 'constructor');
    const beyond = await Promise.all(
      accessors.map(async (accessor) => {
        const { method, via, relation, through = [] } = accessor;
        const onward =
          via === 'field' ? await this.callers(method) : await this.pastAccessors(await this.writers(method));
        return onward.map((lead) => ({
          ...lead,
          through: [...through, accessor, ...(lead.through ?? [])],
          relation: `${via === 'field' ? relation : lead.relation}, through ${method.outline.simpleName}()`,
          fit: 0,
        }));
      }),
    );
    return [...leads.filter((lead) => !accessors.includes(lead)), ...beyond.flat()];
  }

  private async callees(method: Method): Promise<OfferedLead[]> {
    const called = await this.codebase.neighbours([method], 'callees');
    const calls = new Map(
      called.map(({ method, line }): [string, Hop] => [method.id, { method, via: 'call', fromLine: line }]),
    );
    const overriders = await this.neighboursOfAll(called, 'overriders');
    const fits = await receiverFits(method, called, overriders, this.codebase);
    // A mapper or an HTTP client has no body, and stands for what a framework runs in its place.
    const bodiless = called.filter(({ method }) => !method.outline.hasBody);
    const standIns = await this.neighboursOfAll(bodiless, 'targets');
    return [
      ...called.map(({ method, line }) => offer({ method, via: 'call', fromLine: line }, 'called here')),
      ...[...overriders.filter((overrider) => fits.has(overrider)), ...standIns].map((neighbour) => {
        const { origin, method, via, detail } = neighbour;
        const through = [calls.get(origin.id)!];
        return offer({ method, via, detail, through, fit: fits.get(neighbour) }, `called here as ${origin.name}`);
      }),
    ];
  }

  private async derived(method: Method): Promise<OfferedLead[]> {
    const along = async (relation: AnyRelation, end: 'fromLine' | 'atLine'): Promise<OfferedLead[]> =>
      (await this.codebase.neighbours([method], relation)).map(({ method, via, detail, line }) =>
        offer({ method, via, detail, [end]: line }, `this code ${viaPhrase({ via, detail })} it`),
      );
    return [...(await along('targets', 'fromLine')), ...(await along('sources', 'atLine'))];
  }

  private async overriders(method: Method): Promise<OfferedLead[]> {
    const overriders = await this.codebase.neighbours([method], 'overriders');
    return overriders.map(({ method }) => offer({ method, via: 'override' }, 'overrides it'));
  }

  /** Those that call the method through what it overrides, or through a declaration that it stands in for, count too. */
  private async callers(method: Method): Promise<OfferedLead[]> {
    const direct = await this.codebase.neighbours([method], 'callers');
    const declarations = [
      ...(await this.codebase.neighbours([method], 'overridden')),
      ...(await this.codebase.neighbours([method], 'sources')).filter(({ method }) => !method.outline.hasBody),
    ];
    const indirect = await this.neighboursOfAll(declarations, 'callers');
    return [
      ...direct.map(({ method, line }) => offer({ method, via: 'caller', atLine: line }, 'calls it')),
      ...indirect.map(({ origin, method, line }) => {
        const { via, detail } = declarations.find((declaration) => declaration.method === origin)!;
        const through = [{ method: origin, via, detail }];
        return offer({ method, via: 'caller', atLine: line, through }, `calls it as ${origin.name}`);
      }),
    ];
  }

  private async writers(method: Method): Promise<OfferedLead[]> {
    const writers = await this.codebase.neighbours([method], 'writers');
    return writers.map(({ method, line, field = 'a field' }) =>
      offer({ method, via: 'field', atLine: line }, `writes ${field.slice(field.lastIndexOf('.') + 1)}`),
    );
  }

  private async neighboursOfAll(origins: { method: Method }[], relation: AnyRelation): Promise<Neighbour[]> {
    const methods = origins.map(({ method }) => method);
    return methods.length > 0 ? this.codebase.neighbours(methods, relation) : [];
  }
}

/** The many implementations of one call must not crowd the other calls out. */
function withNamesakesLast<Rated extends { lead: OfferedLead }>(rated: Rated[]): Rated[] {
  const namesakes = groupBy(rated, ({ lead }) => (lead.via === 'override' ? lead.method.outline.simpleName : lead));
  const surplus = new Set([...namesakes.values()].flatMap((group) => group.slice(FIRST_NAMESAKES)));
  return [...rated.filter((each) => !surplus.has(each)), ...surplus];
}

export function offer(lead: Omit<OfferedLead, 'isTrivial' | 'relation'>, relation: string): OfferedLead {
  return { ...lead, isTrivial: lead.method.outline.isTrivial, relation };
}

/** A numbered list of as many leads as fit `room`. */
export function listLeads(
  leads: readonly OfferedLead[],
  room: number,
  codebase: Codebase,
): { listed: OfferedLead[]; text: string } {
  const lines = leads.map(({ method, relation }, place) => `${place + 1}. ${labelOf(method, codebase)} - ${relation}`);
  let used = 0;
  const count = lines.filter((line) => (used += estimateTokens(line) + 1) <= room).length;
  const leftOut = count < leads.length ? [`(${leads.length - count} more left out)`] : [];
  return { listed: leads.slice(0, count), text: [...lines.slice(0, count), ...leftOut].join('\n') || '(none)' };
}
