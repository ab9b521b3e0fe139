import { randomUUID } from 'node:crypto';
import type { AttachmentRequest } from '../../protocol/attachments';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Investigation, Steering, Test } from '../../protocol/investigation';
import type { Method } from '../../protocol/method';
import type { LocateSettings } from '../../protocol/settings';
import { withRuling } from '../../weighing/rank';
import { dueRequests } from '../attachments/starts';
import { isCancellation } from '../cancellation';
import type { EngineClient } from '../connection/engine-client';
import { FixWork } from '../fix/fix-work';
import type { Saved } from '../history/saved-investigation';
import {
  unfinished,
  withQueueStopped,
  withRequest,
  withRequests,
  withSolution,
  withUpdate,
  withWorkEnded,
} from './case-changes';

/** A pure change to any JSON value, such as new names for files that were moved. */
export type Rewrite = <Value>(value: Value) => Value;

export interface CaseContext {
  engine: Pick<EngineClient, 'request'>;
  settings(): Promise<LocateSettings>;
  /** The investigation or its fix has changed, or work has begun or ended. */
  onChange(changed: Case): void;
}

/**
 * The one owner of an investigation and its fix. The engine only reports on the agents' work, and the panel and the
 * history only follow. The agents do one thing at a time; a ruling needs none of them, and holds at once.
 */
export class Case {
  readonly fixWork: FixWork;
  private value: Investigation | undefined;
  private asked: Investigation['asked'];
  private turns = 0;
  private lastTurn: Promise<unknown> = Promise.resolve();
  /** The request that the engine is working on, and the rewrites that came too late for it. */
  private request: { cancellation: AbortController; rewrites: Rewrite[] } | undefined;

  constructor(
    readonly id: string,
    private readonly context: CaseContext,
    saved?: Saved,
  ) {
    this.value = saved?.investigation;
    this.fixWork = new FixWork(context.engine, () => context.onChange(this), saved?.fix);
  }

  /** Absent until the first ranking. */
  get investigation(): Investigation | undefined {
    return this.value;
  }

  get isWorking(): boolean {
    return this.turns > 0;
  }

  /** Throws only before the first ranking. After it, the investigation itself says what cut it off. */
  locate(report: string, requests: AttachmentRequest[] = []): Promise<void> {
    const attach = dueRequests(requests);
    const own = requests.filter(({ kind }) => kind !== 'kept');
    if (requests.length > 0) this.asked = { attach: own, isWithoutReport: !report.trim() };
    return this.takeTurn(async () => {
      try {
        await this.ask((settings, signal) =>
          this.context.engine.request('locate', { id: this.id, report, attach, settings }, signal),
        );
      } catch (error) {
        if (!this.value || !(error instanceof CulpritError)) throw error;
      }
    });
  }

  /** Resolves when the steering has been carried out. Asking for what is already due does nothing. */
  async steer(steering: Steering): Promise<void> {
    if (!this.value) throw noInvestigation();
    if (this.value.solution) throw solvedAlready(this.value.solution);
    if (steering.kind !== 'dig-deeper' && steering.kind !== 'hypothesis') {
      return this.set(withRuling(this.value, steering.methodId, steering.kind === 'rule-out'));
    }
    const earlier = unfinished(this.value, steering);
    if (earlier?.isDue) return;
    const id = earlier?.id ?? randomUUID();
    this.value = withRequest(this.value, { steering: { ...steering, id }, status: 'waiting' });
    await this.takeTurn(() => this.test(id));
  }

  /** Closes the investigation on the place at fault, or without one opens it again. The models' records follow. */
  async solve(place: Method | undefined): Promise<void> {
    if (!this.value) throw noInvestigation();
    const investigation = withSolution(this.value, place);
    this.set(investigation);
    if (place) this.stop();
    if (investigation.authors) await this.context.engine.request('recordSolution', { investigation });
  }

  /** Forgets a request that the agents have not taken up. */
  withdraw(requestId: string): void {
    const requests = this.value?.requests?.filter(
      ({ steering, status }) => steering.id !== requestId || status === 'running',
    );
    if (this.value && requests) this.set(withRequests(this.value, requests));
  }

  /** What was found stays, and so does what was asked for, as stopped. A fix goes on. */
  stop(): void {
    this.request?.cancellation.abort();
    if (this.value) this.set(withQueueStopped(this.value));
  }

  follow(update: Investigation): void {
    const rewritten = this.request?.rewrites.reduce((value, rewrite) => rewrite(value), update);
    if (rewritten) this.set(withUpdate(this.value, this.asked ? { ...rewritten, asked: this.asked } : rewritten));
  }

  rewrite(rewrite: Rewrite): void {
    this.request?.rewrites.push(rewrite);
    this.fixWork.rewrite(rewrite);
    this.asked &&= rewrite(this.asked);
    if (this.value) this.set(rewrite(this.value));
  }

  private async test(id: Test['id']): Promise<void> {
    const request = this.value?.requests?.find(({ steering }) => steering.id === id);
    if (!this.value || request?.status !== 'waiting') return;
    const investigation = withRequest(this.value, { ...request, status: 'running' });
    this.set(investigation);
    await this.ask((settings, signal) =>
      this.context.engine.request('steer', { investigation, steering: request.steering, settings }, signal),
    );
  }

  private async ask(send: (settings: LocateSettings, signal: AbortSignal) => Promise<Investigation>): Promise<void> {
    const { cancellation } = (this.request = { cancellation: new AbortController(), rewrites: [] });
    try {
      this.follow(await send(await this.context.settings(), cancellation.signal));
    } catch (error) {
      const isStop = cancellation.signal.aborted || isCancellation(error);
      if (this.value) this.set(withWorkEnded(this.value, isStop ? undefined : messageOf(error)));
      if (!isStop) throw error;
    } finally {
      this.request = undefined;
    }
  }

  private async takeTurn(work: () => Promise<void>): Promise<void> {
    // With nothing before it the work begins at once, so that a Stop which follows finds it.
    const done = this.turns++ === 0 ? work() : this.lastTurn.then(work);
    this.lastTurn = done.catch(() => undefined);
    this.context.onChange(this);
    try {
      await done;
    } finally {
      this.turns--;
      this.context.onChange(this);
    }
  }

  private set(value: Investigation): void {
    this.value = value;
    this.context.onChange(this);
  }
}

export function solvedAlready({ name }: Method): CulpritError {
  return new CulpritError('input', `You closed this investigation on ${name}. Choose "Take it back" to go on with it.`);
}

export function noInvestigation(): CulpritError {
  return new CulpritError('input', "No investigation is open. Paste a bug report in Culprit's panel first.");
}
