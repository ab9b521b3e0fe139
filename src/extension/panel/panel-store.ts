import type { PanelState } from '../../protocol/panel-messages';

type Listener = (changes: Partial<PanelState>) => void;

/** The one copy of what the user is shown. The panel, the lenses and the menus all follow it. */
export class PanelStore {
  private readonly listeners = new Set<Listener>();
  private current: PanelState = {
    index: { state: 'idle' },
    agents: { state: 'unknown' },
    working: false,
    starting: null,
    attached: [],
    investigation: null,
    activeStep: null,
    breakpointsOn: null,
    movedLines: {},
    fix: null,
    history: [],
    unreadableHistory: [],
    problem: null,
  };

  get state(): PanelState {
    return this.current;
  }

  update(changes: Partial<PanelState>): void {
    this.current = { ...this.current, ...changes };
    for (const listener of this.listeners) listener(changes);
  }

  /** Tells the listeners only of the values that differ from the present ones. */
  updateChanged(values: Partial<PanelState>): void {
    const changes = Object.entries(values).filter(([key, value]) => value !== this.current[key as keyof PanelState]);
    if (changes.length > 0) this.update(Object.fromEntries(changes));
  }

  subscribe(listener: Listener): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }
}
