export interface EditorModelInfo {
  id: string;
  name: string;
  version: string;
  maxInputTokens: number;
}

export interface EditorQuestion {
  id: string;
  prompt: string;
  maxOutputTokens: number;
}

/** After a refusal, such as a withheld consent or a spent quota, asking again is useless. */
export type EditorReply = { text: string; truncated: boolean } | { problem: string; isRefusal: boolean };

/** The editor's own chat models. The engine reaches them with the JSON-RPC requests `chat/describe` and `chat/ask`. */
export interface EditorChat {
  describe(id: string): Promise<EditorModelInfo | null>;
  ask(question: EditorQuestion, signal?: AbortSignal): Promise<EditorReply>;
}
