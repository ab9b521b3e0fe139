import { CulpritError } from '../../protocol/errors';
import { vscode } from '../editor-api';
import { inertLine } from '../inert-text';
import type { Settings } from '../settings';
import { idOf } from './editor-chat';

const AGREE = 'Send Code to This Model';

/** Lets the user choose between the model server and one of the editor's chat models. */
export async function chooseModelSource(settings: Settings): Promise<void> {
  const models = await vscode.lm.selectChatModels();
  if (models.length === 0 && !settings.editorModel) {
    throw new CulpritError('input', 'The editor offers no chat model. Install a provider of one, and sign in to it.');
  }
  const mark = (id: string | undefined): string => (id === settings.editorModel ? ' (in use)' : '');
  const choice = await vscode.window.showQuickPick(
    [
      { label: 'Your model server', description: `Ollama or OpenAI-compatible${mark(undefined)}`, model: undefined },
      ...models.map((model) => ({
        label: model.name,
        description: `from ${model.vendor}, code leaves this machine${mark(idOf(model))}`,
        model,
      })),
    ],
    { title: 'Model Source' },
  );
  if (!choice) return;
  const { model } = choice;
  if (model && !(await agrees(model))) return;
  await settings.chooseEditorModel(model && idOf(model));
}

async function agrees({ name, vendor }: vscode.LanguageModelChat): Promise<boolean> {
  const detail =
    `In every workspace, Culprit will send reports and parts of your source code to ${vendor}, under its terms ` +
    'and against your quota there. Choose your model server again to end that.';
  const question = `With ${inertLine(name)}, your code leaves this machine.`;
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, AGREE)) === AGREE;
}
