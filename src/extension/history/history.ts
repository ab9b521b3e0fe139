import { messageOf } from '../../protocol/errors';
import type { Investigation } from '../../protocol/investigation';
import type { PanelStore } from '../panel/panel-store';
import { entryOf, type HistoryFolder, newestFirst } from './history-folder';

/** Keeps the panel's list of saved investigations in step with their folder. */
export class History {
  constructor(
    private readonly folder: HistoryFolder,
    private readonly store: PanelStore,
  ) {}

  async refresh(): Promise<void> {
    const { entries, unreadable } = await this.folder.list();
    this.store.update({ history: entries, unreadableHistory: unreadable });
  }

  load(id: string): Promise<Investigation> {
    return this.folder.load(id);
  }

  /** A full disk must not cost the result on the screen, so a failure is shown and not thrown. */
  async save(investigation: Investigation): Promise<void> {
    try {
      await this.folder.save(investigation);
      const others = this.store.state.history.filter(({ id }) => id !== investigation.id);
      this.store.update({ history: [entryOf(investigation), ...others].sort(newestFirst) });
    } catch (error) {
      const message = `This investigation could not be saved: ${messageOf(error)}`;
      this.store.update({ problem: { message, remedy: { label: 'Copy as Markdown', command: 'copyMarkdown' } } });
    }
  }

  async delete(id: string): Promise<void> {
    await this.folder.delete(id);
    this.store.update({ history: this.store.state.history.filter((entry) => entry.id !== id) });
  }
}
