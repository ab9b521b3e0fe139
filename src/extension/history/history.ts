import { messageOf } from '../../protocol/errors';
import type { Problem } from '../../protocol/panel-messages';
import type { Rewrite } from '../investigations/case';
import type { PanelStore } from '../panel/panel-store';
import { entryOf, type HistoryFolder, newestFirst } from './history-folder';
import type { Saved } from './saved-investigation';

/** Keeps the panel's list of saved investigations in step with their folder. */
export class History {
  private failure: { id: string; problem: Problem } | undefined;

  constructor(
    private readonly folder: HistoryFolder,
    private readonly store: PanelStore,
  ) {}

  async refresh(): Promise<void> {
    const { entries, unreadable } = await this.folder.list();
    this.store.update({ history: entries, unreadableHistory: unreadable });
  }

  load(id: string): Promise<Saved> {
    return this.folder.load(id);
  }

  /** A full disk must not cost the result on the screen, so a failure is shown and not thrown. */
  async save(saved: Saved): Promise<void> {
    const { id } = saved.investigation;
    try {
      await this.folder.save(saved);
      const others = this.store.state.history.filter((entry) => entry.id !== id);
      this.store.update({ history: [entryOf(saved), ...others].sort(newestFirst) });
      if (this.failure?.id === id && this.failure.problem === this.store.state.problem)
        this.store.update({ problem: null });
    } catch (error) {
      const message = `This investigation could not be saved: ${messageOf(error)}`;
      this.failure = { id, problem: { message, remedy: { label: 'Copy as Markdown', command: 'copyMarkdown' } } };
      this.store.update({ problem: this.failure.problem });
    }
  }

  rewrite(rewrite: Rewrite, isMeant: (id: string) => boolean): Promise<void> {
    return this.folder.rewrite(rewrite, isMeant);
  }

  async delete(id: string): Promise<void> {
    await this.folder.delete(id);
    this.store.update({ history: this.store.state.history.filter((entry) => entry.id !== id) });
  }
}
