import { vscode } from '../editor-api';
import type { Suspect } from '../../protocol/investigation';
import type { PanelStore } from '../panel/panel-store';
import { chainOf } from './chain-stepper';
import type { PlaceTracker } from './place-tracker';

const MEMORY_KEY = 'breakpoints';

interface Remembered {
  methodId: string;
  ids: string[];
}

/** Sets breakpoints along one chain at a time, and removes those and none of the user's own, also after a reload. */
export class ChainBreakpoints implements vscode.Disposable {
  private readonly subscription = vscode.debug.onDidChangeBreakpoints(({ removed }) => void this.forget(removed));

  constructor(
    private readonly store: PanelStore,
    private readonly tracker: PlaceTracker,
    private readonly memory: vscode.Memento,
  ) {
    store.update({ breakpointsOn: this.remembered?.methodId ?? null });
  }

  async set(suspect: Suspect): Promise<void> {
    const locations = await Promise.all(chainOf(suspect).map((step) => this.tracker.locationOf(step, step.line)));
    await this.remove();
    const existing = vscode.debug.breakpoints.filter((each) => each instanceof vscode.SourceBreakpoint);
    const taken = new Set(existing.map(({ location }) => keyOf(location)));
    const free = new Map(locations.map((location) => [keyOf(location), location]));
    const added = [...free]
      .filter(([key]) => !taken.has(key))
      // A position inside the line would make an inline breakpoint.
      .map(
        ([, { uri, range }]) =>
          new vscode.SourceBreakpoint(new vscode.Location(uri, range.start.with({ character: 0 }))),
      );
    vscode.debug.addBreakpoints(added);
    await this.remember({ methodId: suspect.id, ids: added.map(({ id }) => id) });
  }

  async remove(): Promise<void> {
    const ids = this.remembered?.ids ?? [];
    await this.remember(undefined);
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints.filter(({ id }) => ids.includes(id)));
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private get remembered(): Remembered | undefined {
    return this.memory.get<Remembered>(MEMORY_KEY);
  }

  private async remember(value: Remembered | undefined): Promise<void> {
    this.store.update({ breakpointsOn: value?.methodId ?? null });
    await this.memory.update(MEMORY_KEY, value);
  }

  private async forget(removed: readonly vscode.Breakpoint[]): Promise<void> {
    const { remembered } = this;
    const ids = remembered?.ids.filter((id) => !removed.some((breakpoint) => breakpoint.id === id)) ?? [];
    if (!remembered || ids.length === remembered.ids.length) return;
    await this.remember(ids.length > 0 ? { ...remembered, ids } : undefined);
  }
}

function keyOf({ uri, range }: vscode.Location): string {
  return `${uri.toString()}:${range.start.line}`;
}
