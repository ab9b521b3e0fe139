import { useEffect, useState } from 'preact/hooks';
import type { PanelCommand, PanelIntent, PanelUpdate } from '../protocol/panel-messages';

/** What the user has typed and not yet sent. */
interface Kept {
  drafts: string[];
  /** By investigation. */
  hypotheses: Record<string, string>;
  /** To the agents' question, by investigation. */
  answers: Record<string, string>;
}

type Change<Value> = (present: Value) => Value;

declare function acquireVsCodeApi(): {
  postMessage(intent: PanelIntent): void;
  /** The first release kept one `draft`. */
  getState(): (Partial<Kept> & { draft?: string }) | undefined;
  setState(state: Partial<Kept>): void;
};

const editor = acquireVsCodeApi();

export function send(intent: PanelIntent): void {
  editor.postMessage(intent);
}

export function run(command: PanelCommand, subject?: string): void {
  send({ type: 'command', command, subject });
}

export function useUpdates(listener: (update: PanelUpdate) => void): void {
  useEffect(() => {
    window.addEventListener('message', (event: MessageEvent<PanelUpdate>) => listener(event.data));
    send({ type: 'loaded' });
  }, []);
}

/** State that VS Code keeps while the panel is hidden or moved, and across a reload. */
export function useKept<Key extends keyof Kept>(
  key: Key,
  initial: Kept[Key],
): [Kept[Key], (value: Kept[Key] | Change<Kept[Key]>) => void] {
  const [value, setValue] = useState(keptState()[key] ?? initial);
  function keep(change: Kept[Key] | Change<Kept[Key]>): void {
    const next = typeof change === 'function' ? change(keptState()[key] ?? initial) : change;
    editor.setState({ ...keptState(), [key]: next });
    setValue(next);
  }
  return [value, keep];
}

function keptState(): Partial<Kept> {
  const { draft, ...kept } = editor.getState() ?? {};
  return draft ? { drafts: [draft], ...kept } : kept;
}
