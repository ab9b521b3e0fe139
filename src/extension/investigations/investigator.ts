import { randomUUID } from 'node:crypto';
import type { AttachmentRequest } from '../../protocol/attachments';
import type { EngineEvent } from '../../protocol/engine-messages';
import { CulpritError } from '../../protocol/errors';
import type { Investigation, Steering } from '../../protocol/investigation';
import type { Method } from '../../protocol/method';
import type { LocateSettings } from '../../protocol/settings';
import type { EngineClient } from '../connection/engine-client';
import { FixWork } from '../fix/fix-work';
import type { History } from '../history/history';
import type { Saved } from '../history/saved-investigation';
import type { PanelStore } from '../panel/panel-store';
import { Case, noInvestigation, type Rewrite } from './case';

/** Says which case is open, shows that one, and saves every change to any. */
export class Investigator {
  /** The open case, and those that still have work under way, each with what was last saved of it. */
  private readonly live = new Map<Case, Saved | undefined>();
  private readonly deleted = new WeakSet<Case>();
  private open: Case | undefined;
  /** A report that has no ranking yet. It may still be refused, so the open case stays until it has one. */
  private next: { started: Case; progress: string; onRanked?(): void } | undefined;
  /** A fix that was asked for with no investigation open. */
  private readonly looseFix: FixWork;
  private choices = 0;

  constructor(
    private readonly engine: Pick<EngineClient, 'request' | 'on'>,
    private readonly store: PanelStore,
    private readonly history: History,
    private readonly settings: () => Promise<LocateSettings>,
  ) {
    this.looseFix = new FixWork(engine, () => this.show());
    engine.on('event', (event) => this.follow(event));
  }

  /** The fix that the panel shows. */
  get fixWork(): FixWork {
    return this.open?.fixWork ?? this.looseFix;
  }

  /** Resolves when the run has ended. */
  async locate(
    report: string,
    attach?: AttachmentRequest[],
    onRanked?: () => void,
  ): Promise<Investigation | undefined> {
    if (!report.trim() && !attach?.length) {
      throw new CulpritError('input', 'The report is empty. Paste a bug report, a stack trace or a log first.');
    }
    this.dropNext();
    const started = this.newCase(randomUUID());
    this.next = { started, progress: 'Finding suspects', onRanked };
    await started.locate(report, attach);
    return started.investigation;
  }

  async steer(steering: Steering): Promise<void> {
    if (!this.open) throw noInvestigation();
    await this.open.steer(steering);
  }

  async solve(place: Method | undefined): Promise<void> {
    if (!this.open) throw noInvestigation();
    await this.open.solve(place);
  }

  withdraw(requestId: string): void {
    this.open?.withdraw(requestId);
  }

  async reopen(id: string): Promise<void> {
    this.dropNext();
    const choice = this.choices;
    const chosen = this.liveCase(id) ?? this.newCase(id, await this.history.load(id));
    if (choice === this.choices) this.switchTo(chosen);
    else this.changed(chosen);
  }

  async delete(id: string): Promise<void> {
    const doomed = this.liveCase(id);
    if (doomed) {
      this.deleted.add(doomed);
      doomed.fixWork.discard();
      if (doomed === this.open) this.switchTo(undefined);
    }
    await this.history.delete(id);
  }

  /** Stops the report that is starting, or else the agents of the open one. */
  stop(): void {
    (this.next?.started ?? this.open)?.stop();
  }

  close(): void {
    this.dropNext();
    this.switchTo(undefined);
  }

  /** Applies a change to every investigation and fix: open, at work or saved. */
  async rewrite(rewrite: Rewrite): Promise<void> {
    const live = [...this.live.keys()];
    for (const each of [...live, this.looseFix]) each.rewrite(rewrite);
    await this.history.rewrite(rewrite, (id) => !live.some((each) => each.id === id));
  }

  private newCase(id: string, saved?: Saved): Case {
    const context = { engine: this.engine, settings: this.settings, onChange: (each: Case) => this.changed(each) };
    const created = new Case(id, context, saved);
    this.live.set(created, saved);
    return created;
  }

  private liveCase(id: string): Case | undefined {
    return [...this.live.keys()].find((each) => each.id === id && !this.deleted.has(each));
  }

  /** Whatever the user opens or closes takes the place of what they asked for before. */
  private dropNext(): void {
    this.choices++;
    const dropped = this.next?.started;
    this.next = undefined;
    dropped?.stop();
  }

  private switchTo(chosen: Case | undefined): void {
    const left = this.open;
    if (left && left !== chosen) {
      // In between nothing is open, so that no chain or highlight carries over.
      this.open = undefined;
      left.stop();
    }
    this.open = chosen;
    this.show();
  }

  private follow(event: EngineEvent): void {
    if (event.type === 'investigation') this.liveCase(event.investigation.id)?.follow(event.investigation);
    if (event.type === 'repair') {
      for (const { fixWork } of [...this.live.keys(), { fixWork: this.looseFix }])
        fixWork.follow(event.id, event.repair);
    }
    if (event.type === 'attach-progress' && event.id === this.next?.started.id) {
      this.next.progress = event.message;
      this.show();
    }
  }

  private changed(each: Case): void {
    const { investigation, fixWork } = each;
    const saved = this.live.get(each);
    if (
      investigation &&
      !this.deleted.has(each) &&
      (investigation !== saved?.investigation || fixWork.fix !== saved.fix)
    ) {
      const now = { investigation, fix: fixWork.fix };
      this.live.set(each, now);
      void this.history.save(now);
    }
    if (each === this.next?.started && (investigation || !each.isWorking)) {
      const { onRanked } = this.next;
      this.next = undefined;
      if (investigation) this.switchTo(each);
      if (investigation) onRanked?.();
    }
    if (each !== this.open && !each.isWorking && !fixWork.isWorking) this.live.delete(each);
    this.show();
  }

  private show(): void {
    this.store.updateChanged({
      investigation: this.open?.investigation ?? null,
      fix: this.fixWork.fix ?? null,
      starting: this.next?.progress ?? null,
      working: this.next !== undefined || (this.open?.isWorking ?? false),
    });
  }
}
