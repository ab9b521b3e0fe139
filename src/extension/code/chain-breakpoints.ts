import { existsSync } from 'node:fs';
import { vscode } from '../editor-api';
import { hasSourceEnding } from '../../languages/endings';
import { CulpritError } from '../../protocol/errors';
import type { Suspect } from '../../protocol/investigation';
import { plainMethod, type Method } from '../../protocol/method';
import type { PanelStore } from '../panel/panel-store';
import { uriOfFile } from '../workspace/workspace-files';
import { chainOf } from './chain-stepper';
import type { PlaceTracker } from './place-tracker';

const MEMORY_KEY = 'breakpoints';

/** A step that wants a breakpoint. It has none while its statement is gone, or while its line holds another. */
interface Stop {
  method: Method;
  line: number;
  breakpointId?: string;
}

interface Remembered {
  methodId: string;
  /** The breakpoints that are Culprit's to move and remove. */
  ids: string[];
  stops?: Stop[];
}

/**
 * Sets breakpoints along one chain at a time, keeps them on their statements, and removes them, also after a reload.
 * One that the user has edited is theirs from then on.
 */
export class ChainBreakpoints implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly store: PanelStore,
    private readonly tracker: PlaceTracker,
    private readonly memory: vscode.Memento,
  ) {
    store.update({ breakpointsOn: this.remembered?.methodId ?? null });
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.onDidChangeBreakpoints((event) => this.followUser(event)),
      tracker.onDidSettle(() => this.place()),
    );
  }

  async set(suspect: Suspect): Promise<void> {
    await this.tracker.settle();
    const stops = chainOf(suspect)
      .filter(({ file }) => hasSourceEnding(file))
      .map((step) => ({ method: plainMethod(step), line: step.line }));
    if (!stops.some((stop) => this.locationOf(stop))) {
      throw new CulpritError('input', 'No step of this chain is on a line of code, so there is nowhere to stop.');
    }
    this.remove();
    this.remember({ methodId: suspect.id, ids: [], stops });
    this.place();
  }

  remove(): void {
    const own = this.own;
    this.remember(undefined);
    vscode.debug.removeBreakpoints(own);
  }

  rewrite(change: <Value>(value: Value) => Value): void {
    this.remember(change(this.remembered));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private get remembered(): Remembered | undefined {
    return this.memory.get<Remembered>(MEMORY_KEY);
  }

  /** An edit made while the extension was not running is seen only here. */
  private get own(): vscode.SourceBreakpoint[] {
    return sourceBreakpoints().filter((each) => this.remembered?.ids.includes(each.id) && !isEdited(each));
  }

  private remember(value: Remembered | undefined): void {
    void this.memory.update(MEMORY_KEY, value);
    this.store.update({ breakpointsOn: value?.methodId ?? null });
  }

  /** The editor moves a breakpoint with typing, but leaves it behind when a file is replaced or moved. */
  private place(): void {
    const { remembered, own } = this;
    if (!remembered?.stops?.every(({ method }) => this.tracker.follows(method))) return;
    const standing = new Map(own.map((each) => [keyOf(each.location), each]));
    const foreign = sourceBreakpoints().filter((each) => !own.includes(each));
    const taken = new Set(foreign.map(({ location }) => keyOf(location)));
    const wanted = new Map<string, vscode.SourceBreakpoint>();
    const stops = remembered.stops.map((stop): Stop => {
      const location = this.locationOf(stop);
      const key = location && keyOf(location);
      if (!key || taken.has(key)) return { ...stop, breakpointId: undefined };
      if (!wanted.has(key)) wanted.set(key, standing.get(key) ?? new vscode.SourceBreakpoint(location));
      return { ...stop, breakpointId: wanted.get(key)?.id };
    });
    const kept = [...wanted.values()];
    this.remember({ ...remembered, stops, ids: kept.map(({ id }) => id) });
    vscode.debug.removeBreakpoints(own.filter((each) => !kept.includes(each)));
    vscode.debug.addBreakpoints(kept.filter((each) => !own.includes(each)));
  }

  /** At the start of the line, since a position inside it would make an inline breakpoint. */
  private locationOf({ method, line }: Stop): vscode.Location | undefined {
    const now = this.tracker.lineOf(method, line);
    return now === undefined ? undefined : new vscode.Location(uriOfFile(method.file), new vscode.Position(now - 1, 0));
  }

  /** The editor itself removes the breakpoints of a file that is gone, which may only have moved. */
  private followUser({ removed, changed }: vscode.BreakpointsChangeEvent): void {
    const { remembered } = this;
    const byUser = removed.filter((each) => !isSourceBreakpoint(each) || existsSync(each.location.uri.fsPath));
    const released = new Set([...byUser, ...changed.filter(isEdited)].map(({ id }) => id));
    if (!remembered?.ids.some((id) => released.has(id))) return;
    const ids = remembered.ids.filter((id) => !released.has(id));
    const stops = remembered.stops?.filter(({ breakpointId = '' }) => !released.has(breakpointId));
    this.remember(ids.length > 0 ? { ...remembered, ids, stops } : undefined);
  }
}

function sourceBreakpoints(): vscode.SourceBreakpoint[] {
  return vscode.debug.breakpoints.filter(isSourceBreakpoint);
}

function isSourceBreakpoint(breakpoint: vscode.Breakpoint): breakpoint is vscode.SourceBreakpoint {
  return breakpoint instanceof vscode.SourceBreakpoint;
}

function isEdited({ enabled, condition, hitCondition, logMessage }: vscode.Breakpoint): boolean {
  return !enabled || Boolean(condition || hitCondition || logMessage);
}

function keyOf({ uri, range }: vscode.Location): string {
  return `${uri.toString()}:${range.start.line}`;
}
