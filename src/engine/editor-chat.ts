import { CancellationTokenSource, type MessageConnection } from 'vscode-jsonrpc/node';
import type { EditorChat, EditorReply } from '../protocol/editor-chat';

/** The editor's chat models, which only the extension host can reach. */
export function editorChatOver(connection: MessageConnection): EditorChat {
  return {
    describe: (id) => connection.sendRequest('chat/describe', { id }),
    ask: (question, signal) =>
      new Promise((resolve, reject) => {
        const cancellation = new CancellationTokenSource();
        // A provider may be slow to notice a cancel, and Stop must not wait for it.
        const cancel = (): void => {
          cancellation.cancel();
          resolve({ problem: 'stopped', isRefusal: true });
        };
        signal?.addEventListener('abort', cancel);
        connection
          .sendRequest<EditorReply>('chat/ask', question, cancellation.token)
          .then(resolve, reject)
          .finally(() => signal?.removeEventListener('abort', cancel));
      }),
  };
}
