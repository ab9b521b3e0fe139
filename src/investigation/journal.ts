import { type Budget, NO_USAGE } from '../model/budget';
import type { Inquiry, Investigation, Stage, StageRecord } from '../protocol/investigation';
import { withRanking } from '../weighing/rank';

/** Holds the investigation while it grows, and sends out each new state with its ranking brought up to date. */
export class Journal {
  private state: Investigation;
  private budget: Budget | undefined;
  /** By cause, the activities that failed. */
  private readonly failures = new Map<string, string[]>();

  constructor(
    private readonly initial: Investigation,
    private readonly onUpdate?: (investigation: Investigation) => void,
    private readonly startedAt = performance.now(),
  ) {
    this.state = initial;
  }

  get current(): Investigation {
    return this.state;
  }

  /** From now on, what this budget spends is part of every state. */
  meter(budget: Budget): void {
    this.budget = budget;
  }

  write(changes: Partial<Investigation> = {}): Investigation {
    const before = this.initial.usage;
    const spent = this.budget?.usage ?? NO_USAGE;
    this.state = withRanking({
      ...this.state,
      ...changes,
      usage: {
        calls: before.calls + spent.calls,
        promptTokens: before.promptTokens + spent.promptTokens,
        outputTokens: before.outputTokens + spent.outputTokens,
      },
      milliseconds: this.initial.milliseconds + Math.round(performance.now() - this.startedAt),
    });
    this.onUpdate?.(this.state);
    return this.state;
  }

  stage(name: Stage): StageRecord {
    return this.state.stages.find((stage) => stage.name === name) ?? { name, status: 'pending', milliseconds: 0 };
  }

  writeStage(record: StageRecord): void {
    this.write({ stages: this.state.stages.map((stage) => (stage.name === record.name ? record : stage)) });
  }

  /** Says what a running stage is doing. */
  announce(name: Stage, detail?: string): void {
    this.writeStage({
      name,
      status: 'running',
      milliseconds: this.stage(name).milliseconds,
      ...(detail && { detail }),
    });
  }

  /** The status of its test stays the journal's to say. */
  writeInquiry(inquiry: Inquiry, changes: Partial<Investigation> = {}): void {
    const inquiries = this.state.inquiries.map((old) =>
      old.id === inquiry.id ? { ...inquiry, status: old.status } : old,
    );
    this.write({ ...changes, inquiries });
  }

  /** Leaves out stages that have not begun. Goes out with the next state. */
  skip(names: readonly Stage[], detail: string): void {
    const stages = this.state.stages.map((stage): StageRecord =>
      names.includes(stage.name) && stage.status === 'pending' ? { ...stage, status: 'skipped', detail } : stage,
    );
    this.state = { ...this.state, stages };
  }

  /** These inquiries are tested next, which ends the tests before them. Goes out with the next state. */
  beginTests(ids: string[]): void {
    this.mark(({ status }) => status === 'running', 'finished');
    this.mark(({ id }) => ids.includes(id), 'running');
  }

  /** Goes out with the next state. */
  markTests(ids: string[], status: Inquiry['status']): void {
    this.mark(({ id }) => ids.includes(id), status);
  }

  /** Goes out with the next state. */
  warn(warning: string): void {
    if (!this.state.warnings.includes(warning)) {
      this.state = { ...this.state, warnings: [...this.state.warnings, warning] };
    }
  }

  /** One warning tells of all that one cause has brought down. `activity` is a phrase such as "Forming hypotheses". */
  warnOfFailure(activity: string, cause: string): void {
    const earlier = this.failures.get(cause) ?? [];
    const all = [...new Set([...earlier, activity])];
    this.failures.set(cause, all);
    const told = failureWarning(earlier, cause);
    this.state = { ...this.state, warnings: this.state.warnings.filter((warning) => warning !== told) };
    this.warn(failureWarning(all, cause));
  }

  /** Ends the run. A stage that is still open was stopped, or else is skipped for `reason`. */
  close(status: 'finished' | 'stopped', reason?: string): Investigation {
    const stages = this.state.stages.map((stage): StageRecord => {
      const { name, milliseconds } = stage;
      if (name === 'rank') return { name, status: 'done', milliseconds };
      if (stage.status !== 'pending' && stage.status !== 'running') return stage;
      if (status === 'stopped') return { name, status, milliseconds };
      return { name, status: 'skipped', milliseconds, ...(reason && { detail: reason }) };
    });
    this.mark((inquiry) => inquiry.status === 'running', status);
    return this.write({ status, stages });
  }

  private mark(isMeant: (inquiry: Inquiry) => boolean, status: Inquiry['status']): void {
    const inquiries = this.state.inquiries.map((inquiry) => (isMeant(inquiry) ? { ...inquiry, status } : inquiry));
    this.state = { ...this.state, inquiries };
  }
}

function failureWarning(activities: string[], cause: string): string {
  const inSentence = activities.map((words, place) =>
    place === 0 ? words : words.replace(/^./, (first) => first.toLowerCase()),
  );
  return `${new Intl.ListFormat('en-GB').format(inSentence)} failed. ${cause}`;
}
