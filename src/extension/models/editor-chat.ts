import type { EditorChat, EditorReply } from '../../protocol/editor-chat';
import { messageOf } from '../../protocol/errors';
import { vscode } from '../editor-api';

/** The editor takes no output limit, so a reply is ended at a length that no answer within the limit would reach. */
const LONGEST_MEAN_TOKEN = 8;

/** Serves the engine's questions from `vscode.lm`. Only the model that the user has chosen is ever asked. */
export function editorChat(chosenId: () => string | undefined): EditorChat {
  const find = async (id: string): Promise<vscode.LanguageModelChat | undefined> =>
    id === chosenId() ? (await vscode.lm.selectChatModels()).find((model) => idOf(model) === id) : undefined;
  return {
    async describe(id) {
      const model = await find(id);
      return model ? { id, name: model.name, version: model.version, maxInputTokens: model.maxInputTokens } : null;
    },
    async ask({ id, prompt, maxOutputTokens }, signal) {
      const model = await find(id);
      if (!model) return { problem: 'it is no longer chosen or offered', isRefusal: true };
      return replyOf(model, prompt, maxOutputTokens * LONGEST_MEAN_TOKEN, signal);
    },
  };
}

/** Two providers can offer a model under one id, and the user's consent is to one of them. */
export function idOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

async function replyOf(
  model: vscode.LanguageModelChat,
  prompt: string,
  mostCharacters: number,
  signal: AbortSignal | undefined,
): Promise<EditorReply> {
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = (): void => cancellation.cancel();
  signal?.addEventListener('abort', cancel);
  try {
    signal?.throwIfAborted();
    const options = { justification: 'Culprit sends the report and parts of your code to find the fault.' };
    const response = await model.sendRequest(
      [vscode.LanguageModelChatMessage.User(prompt)],
      options,
      cancellation.token,
    );
    let text = '';
    for await (const part of response.text) {
      text += part;
      if (text.length > mostCharacters) return { text, truncated: true };
    }
    return { text, truncated: false };
  } catch (error) {
    const isRefusal = error instanceof vscode.LanguageModelError && error.code !== 'Unknown';
    return { problem: messageOf(error), isRefusal };
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
