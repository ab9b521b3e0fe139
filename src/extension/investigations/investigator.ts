import { randomUUID } from 'node:crypto';
import { CulpritError } from '../../protocol/errors';
import type { Investigation, Steering } from '../../protocol/investigation';
import type { LocateSettings } from '../../protocol/settings';
import type { EngineClient } from '../connection/engine-client';
import { EngineCrash } from '../connection/engine-crash';
import type { History } from '../history/history';
import type { PanelStore } from '../panel/panel-store';
import { asStopped, withQueuedRulings } from './investigation-views';

/** How much of a run a crash of the whole editor can cost. */
const SAVE_EVERY_MILLISECONDS = 3_000;

type Request = (settings: LocateSettings, signal: AbortSignal) => Promise<Investigation>;

/** The investigation that is open. Work on one that has been closed still ends in the history, but is not shown. */
interface Case {
  id: string;
  report: string;
  /** The engine's last word, absent until the first ranking. */
  latest?: Investigation;
  /** The steering that the engine is carrying out, and those that wait behind it. */
  active?: Steering;
  queued: Steering[];
  cancellation: AbortController;
  /** Settles when the present request and all queued steering are done. */
  work?: Promise<void>;
  savedAt: number;
}

/** Starts, steers, stops and reopens investigations, one at a time. */
export class Investigator {
  private open: Case | undefined;

  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
    private readonly history: History,
    private readonly settings: () => Promise<LocateSettings>,
  ) {
    engine.on('event', (event) => {
      if (event.type === 'investigation') this.follow(event.investigation);
    });
  }

  async locate(report: string): Promise<Investigation | undefined> {
    if (!report.trim()) {
      throw new CulpritError('input', 'The report is empty. Paste a bug report, a stack trace or a log first.');
    }
    const opened = this.begin({ id: randomUUID(), report });
    await this.start(opened, (settings, signal) =>
      this.engine.request('locate', { id: opened.id, report, settings }, signal),
    );
    return opened.latest;
  }

  /** Steering that arrives while the agents are at work waits its turn, so that it costs none of their findings. */
  async steer(steering: Steering): Promise<void> {
    const opened = this.open;
    if (!opened?.latest) throw noInvestigation();
    opened.queued.push(steering);
    this.store.update({ problem: null });
    if (opened.work) this.show(opened);
    else await this.start(opened);
  }

  /** Locates a saved report, or the open one, afresh. The earlier result stays in the history. */
  async rerun(id?: string): Promise<Investigation | undefined> {
    const report = id ? (await this.history.load(id)).report : this.open?.report;
    if (report === undefined) throw noInvestigation();
    return this.locate(report);
  }

  async reopen(id: string): Promise<void> {
    if (this.open?.id === id) return;
    const latest = await this.history.load(id);
    this.begin({ id, report: latest.report, latest });
  }

  async delete(id: string): Promise<void> {
    const opened = this.open?.id === id ? this.open : undefined;
    if (opened) this.close();
    // A run saves itself as it ends, which would bring the file back.
    await opened?.work?.catch(() => undefined);
    await this.history.delete(id);
  }

  /** What was found stays. Rulings need no model and are still carried out. */
  stop(): void {
    if (!this.open?.work) return;
    this.open.queued = this.open.queued.filter(isRuling);
    this.open.cancellation.abort();
    this.show(this.open);
  }

  close(): void {
    this.stop();
    this.open = undefined;
    this.store.update({ investigation: null, working: false, queued: [], problem: null });
  }

  private begin(fields: Pick<Case, 'id' | 'report' | 'latest'>): Case {
    this.close();
    this.open = { ...fields, queued: [], cancellation: new AbortController(), savedAt: 0 };
    this.show(this.open);
    return this.open;
  }

  private async start(opened: Case, first?: Request): Promise<void> {
    opened.work = this.workThrough(opened, first);
    this.show(opened);
    try {
      await opened.work;
    } catch (error) {
      if (!(error instanceof EngineCrash)) throw error;
      if (opened === this.open) this.reportCrash(error, opened);
    }
  }

  private async workThrough(opened: Case, first?: Request): Promise<void> {
    try {
      for (let request = first ?? this.nextSteering(opened); request; request = this.nextSteering(opened)) {
        const { signal } = (opened.cancellation = new AbortController());
        opened.latest = await request(await this.settings(), signal);
      }
    } finally {
      opened.latest &&= asStopped(opened.latest);
      opened.active = undefined;
      opened.queued = [];
      opened.work = undefined;
      this.show(opened);
      if (opened.latest) await this.history.save(opened.latest);
    }
  }

  private nextSteering(opened: Case): Request | undefined {
    const investigation = opened.latest;
    const steering = (opened.active = opened.queued.shift());
    if (!investigation || !steering) return undefined;
    return (settings, signal) => this.engine.request('steer', { investigation, steering, settings }, signal);
  }

  private follow(investigation: Investigation): void {
    const opened = this.open;
    if (opened?.id !== investigation.id || !opened.work) return;
    opened.latest = investigation;
    this.show(opened);
    if (Date.now() - opened.savedAt < SAVE_EVERY_MILLISECONDS) return;
    opened.savedAt = Date.now();
    void this.history.save(investigation);
  }

  private show(opened: Case): void {
    if (opened !== this.open) return;
    const { latest, active, queued, work } = opened;
    const investigation = latest ? withQueuedRulings(latest, active ? [active, ...queued] : queued) : null;
    // A ruling is over in a moment, and a spinner for it would only flicker.
    const working = work !== undefined && !(active && isRuling(active));
    this.store.update({ investigation, queued: [...queued], working });
  }

  private reportCrash(crash: EngineCrash, { latest }: Case): void {
    const message = `${crash.message} ${latest ? 'What was found so far is kept.' : 'The report is kept.'}`;
    this.store.update({ problem: { message, remedy: { label: 'Run again', command: 'rerun' } } });
  }
}

function isRuling({ kind }: Steering): boolean {
  return kind === 'rule-out' || kind === 'rule-in';
}

export function noInvestigation(): CulpritError {
  return new CulpritError('input', "No investigation is open. Paste a bug report in Culprit's panel first.");
}
