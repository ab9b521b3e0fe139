import type { Slot } from '../../protocol/attachment-slots';
import type { AttachmentRequest } from '../../protocol/attachments';
import { CulpritError } from '../../protocol/errors';
import type { Investigation } from '../../protocol/investigation';
import type { PanelUpdate } from '../../protocol/panel-messages';
import { withAnswer } from '../../protocol/question';
import type { CheckConsent, ConsentContext } from '../fix/check-consent';
import { noInvestigation } from '../investigations/case';
import type { Investigator } from '../investigations/investigator';
import type { PanelStore } from '../panel/panel-store';
import { dueRequests, type Start, startOf, startWithout, withAttached, withoutSlot } from './starts';

const MEMORY_KEY = 'attached';

export interface StarterContext {
  investigator: Investigator;
  store: PanelStore;
  consent: CheckConsent;
  memory: ConsentContext['memory'];
  panel: { reveal(update?: PanelUpdate): Promise<void>; send(update: PanelUpdate): void };
  testTimeoutSeconds(): number | undefined;
}

type Outcome = Promise<Investigation | undefined>;

/**
 * The one way into an investigation, so that no test runs without consent. It owns the attachments that wait beside the
 * report box. To change those of an open investigation is to run its report again; the earlier result stays saved.
 */
export class Starter {
  constructor(private readonly context: StarterContext) {
    context.store.update({ attached: context.memory.get(MEMORY_KEY) ?? [] });
  }

  /** `draft` is the text in the box that the report came from. It and what waits beside it go once they are ranked. */
  locate(report: string, { draft = report, request }: { draft?: string; request?: AttachmentRequest } = {}): Outcome {
    const { attached, investigation } = this.context.store.state;
    const waiting = investigation ? [] : attached;
    return this.start({ report, attach: request ? withAttached(waiting, request) : waiting }, () => {
      if (waiting === this.context.store.state.attached) this.keep([]);
      this.context.panel.send({ type: 'draft-taken', draft });
    });
  }

  rerun(investigation: Investigation): Outcome {
    return this.start(startOf(investigation));
  }

  /** Runs the open report again with the user's answer to the agents' question. */
  async answer(text: string): Outcome {
    const { investigation } = this.context.store.state;
    if (!investigation?.question) throw noInvestigation();
    const report = withAnswer(investigation.report, investigation.question, text);
    return this.start({ report, attach: startOf(investigation).attach });
  }

  async attach(request: AttachmentRequest): Outcome {
    const { attached, investigation } = this.context.store.state;
    if (!investigation) {
      this.keep(withAttached(attached, request));
      return void (await this.context.panel.reveal());
    }
    const { report, attach } = startOf(investigation);
    return this.start({ report, attach: withAttached(attach, request) });
  }

  async detach(slot: Slot): Outcome {
    const { attached, investigation } = this.context.store.state;
    return investigation ? this.start(startWithout(investigation, slot)) : void this.keep(withoutSlot(attached, slot));
  }

  /** Puts the open report back in the box, with its attachments. */
  async edit(): Promise<void> {
    const { attached, investigation } = this.context.store.state;
    if (!investigation) throw noInvestigation();
    const { attach } = startOf(investigation);
    this.keep(attach.length > 0 ? attach : attached);
    await this.offer(investigation.report);
  }

  /** Shows the box, with a text in it for the user to read before anything is done with it. */
  async offer(draft?: string): Promise<void> {
    this.context.investigator.close();
    await this.context.panel.reveal({ type: 'focus-report', draft });
  }

  private async start({ report, attach }: Start, onRanked?: () => void): Outcome {
    const { consent, investigator, panel, testTimeoutSeconds } = this.context;
    const due = dueRequests(attach);
    if (!report.trim() && due.length > 0 && due.every(({ kind }) => kind === 'since')) {
      throw new CulpritError('input', 'The last good version needs a report too. Say in a few words what broke.');
    }
    if (due.some(({ kind }) => kind === 'test') && !(await consent.allowsTests())) return undefined;
    await panel.reveal();
    const timeoutSeconds = testTimeoutSeconds();
    const limited = attach.map((request) => (request.kind === 'test' ? { ...request, timeoutSeconds } : request));
    return investigator.locate(report, limited, onRanked);
  }

  private keep(attached: AttachmentRequest[]): void {
    void this.context.memory.update(MEMORY_KEY, attached);
    this.context.store.update({ attached });
  }
}
