import { useEffect } from 'preact/hooks';
import type { PanelCommand, PanelIntent, PanelUpdate } from '../protocol/panel-messages';

declare function acquireVsCodeApi(): {
  postMessage(intent: PanelIntent): void;
  getState(): { draft?: string } | undefined;
  setState(state: { draft: string }): void;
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

/** VS Code keeps the draft while the panel is hidden or moved, and across a reload. */
export function loadDraft(): string {
  return editor.getState()?.draft ?? '';
}

export function saveDraft(draft: string): void {
  editor.setState({ draft });
}
