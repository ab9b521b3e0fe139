import { CulpritError } from '../../protocol/errors';
import type { Suspect } from '../../protocol/investigation';
import type { ChainStep } from '../../protocol/method';
import type { PanelStore } from '../panel/panel-store';

export function chainOf(suspect: Suspect): ChainStep[] {
  if (suspect.chain?.length) return suspect.chain;
  throw new CulpritError('input', `${suspect.name} has no chain. Choose "Dig deeper" to have the agents look for one.`);
}

/** Walks along one suspect's chain. */
export class ChainStepper {
  constructor(
    private readonly store: PanelStore,
    private readonly reveal: (step: ChainStep) => Promise<void>,
  ) {
    store.subscribe(({ investigation }) => {
      if (investigation !== undefined) this.keepOnChain();
    });
  }

  /** The suspect whose chain is active. */
  get suspect(): Suspect | undefined {
    const { investigation, activeStep } = this.store.state;
    return investigation?.suspects.find(({ id }) => id === activeStep?.methodId);
  }

  async goTo(suspect: Suspect, index: number): Promise<void> {
    const step = chainOf(suspect)[index];
    if (!step) return;
    this.store.update({ activeStep: { methodId: suspect.id, index } });
    await this.reveal(step);
  }

  /** A lens moves from its own step, and a key from the current one. */
  async move(by: number, from = this.store.state.activeStep?.index): Promise<void> {
    if (this.suspect && from !== undefined) await this.goTo(this.suspect, from + by);
  }

  end(): void {
    this.store.update({ activeStep: null });
  }

  /** The agents can replace a chain, or drop its suspect, while the user is on it. */
  private keepOnChain(): void {
    const { activeStep } = this.store.state;
    const length = this.suspect?.chain?.length ?? 0;
    if (!activeStep || activeStep.index < length) return;
    this.store.update({ activeStep: length > 0 ? { ...activeStep, index: length - 1 } : null });
  }
}
