import { vscode } from '../editor-api';
import { investigationToMarkdown } from '../../export/markdown';
import { CulpritError } from '../../protocol/errors';
import type { Investigation } from '../../protocol/investigation';
import { inertLine } from '../inert-text';
import type { Commands, Services } from '../services';
import { pick } from './suspect-choice';

type Parts = Pick<Services, 'choice' | 'history' | 'investigator' | 'panel' | 'starter' | 'store'>;

/** Each takes the id of a saved investigation. Without one it means the open investigation, or asks. */
export function historyCommands({ choice, history, investigator, panel, starter, store }: Parts): Commands {
  async function pickSaved(): Promise<string> {
    await history.refresh();
    const items = store.state.history.map(({ id, title, createdAt, topSuspect }) => ({
      id,
      label: inertLine(title),
      description: new Date(createdAt).toLocaleString(vscode.env.language),
      detail: topSuspect && inertLine(topSuspect),
    }));
    if (items.length === 0) {
      throw new CulpritError(
        'input',
        'This workspace has no saved investigations yet. Paste a bug report to start one.',
      );
    }
    return (await pick(items, 'Choose an investigation')).id;
  }

  async function savedOrOpen(id: unknown): Promise<Investigation> {
    return typeof id === 'string' ? (await history.load(id)).investigation : choice.investigation;
  }

  return {
    async reopen(id) {
      await investigator.reopen(typeof id === 'string' ? id : await pickSaved());
      await panel.reveal();
    },
    rerun: async (id) => starter.rerun(await savedOrOpen(id)),
    async copyMarkdown(id) {
      await vscode.env.clipboard.writeText(investigationToMarkdown(await savedOrOpen(id)));
      vscode.window.setStatusBarMessage('$(check) Copied the investigation as Markdown', 4_000);
    },
    async deleteInvestigation(given) {
      const id = typeof given === 'string' ? given : (store.state.investigation?.id ?? (await pickSaved()));
      const detail = store.state.history.find((entry) => entry.id === id)?.title;
      const question = 'Delete this investigation for good?';
      if (await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete'))
        await investigator.delete(id);
    },
  };
}
