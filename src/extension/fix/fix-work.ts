import { randomUUID } from 'node:crypto';
import { messageOf } from '../../protocol/errors';
import type { Fix } from '../../protocol/panel-messages';
import type { Repair, RepairRequest } from '../../protocol/repair';
import { isCancellation } from '../cancellation';
import type { EngineClient } from '../connection/engine-client';
import type { Rewrite } from '../investigations/case';

const NOTHING_YET: Repair = {
  status: 'running',
  rounds: [],
  changes: [],
  patch: '',
  usage: { calls: 0, promptTokens: 0, outputTokens: 0 },
};

/** One investigation's fix, and the repair team's work on it. It starts and stops by itself. */
export class FixWork {
  private run: { id: string; cancellation: AbortController; rewrites: Rewrite[] } | undefined;

  constructor(
    private readonly engine: Pick<EngineClient, 'request'>,
    private readonly onChange: () => void,
    private value?: Fix,
  ) {}

  get fix(): Fix | undefined {
    return this.value;
  }

  get isWorking(): boolean {
    return this.run !== undefined;
  }

  /** Takes the place of the present fix, which comes back if the team cannot even begin. Tells whether there is a patch. */
  async propose(about: Pick<Fix, 'subject' | 'isCheckBlocked'>, request: RepairRequest): Promise<boolean> {
    if (this.run && this.value?.subject === about.subject) return false;
    const earlier = this.run ? undefined : this.value;
    this.stop();
    const run = (this.run = { id: randomUUID(), cancellation: new AbortController(), rewrites: [] });
    this.set({ ...about, repair: NOTHING_YET, applied: 'no' });
    try {
      this.follow(run.id, await this.engine.request('repair', { id: run.id, request }, run.cancellation.signal));
      return run === this.run && Boolean(this.value?.repair.changes.length);
    } catch (error) {
      if (run !== this.run) return false;
      if (!this.value?.repair.analysis) {
        this.set(earlier);
        throw error;
      }
      this.set(withRepairEnded(this.value, isCancellation(error) ? undefined : messageOf(error)));
      return false;
    } finally {
      if (run === this.run) this.run = undefined;
      this.onChange();
    }
  }

  follow(id: string, update: Repair): void {
    if (id !== this.run?.id || !this.value) return;
    this.set({ ...this.value, repair: this.run.rewrites.reduce((value, rewrite) => rewrite(value), update) });
  }

  markApplied(applied: Fix['applied']): void {
    if (this.value && this.value.applied !== applied) this.set({ ...this.value, applied });
  }

  stop(): void {
    this.run?.cancellation.abort();
  }

  discard(): void {
    this.stop();
    this.run = undefined;
    this.set(undefined);
  }

  rewrite(rewrite: Rewrite): void {
    this.run?.rewrites.push(rewrite);
    if (this.value) this.set(rewrite(this.value));
  }

  private set(value: Fix | undefined): void {
    this.value = value;
    this.onChange();
  }
}

/** A fix that was cut off: failed if there is a cause, and otherwise stopped. */
export function withRepairEnded(fix: Fix, cause?: string): Fix {
  if (fix.repair.status !== 'running') return fix;
  return { ...fix, repair: { ...fix.repair, status: cause === undefined ? 'stopped' : 'failed', reason: cause } };
}
