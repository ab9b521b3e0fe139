import type { EditorChat, EditorModelInfo } from '../protocol/editor-chat';
import { CulpritError } from '../protocol/errors';
import { ModelFault, throwIfCancelled } from './fault';
import type { Completion, CompletionRequest, Model } from './model';
import { MissingModel } from './select-roles';
import { LONGEST_USEFUL_CONTEXT } from './served-model';
import { estimateTokens } from './tokens';

/** Stands where a server's address would. */
export const EDITOR_ADDRESS = "the editor's chat models";

/** One of the editor's chat models. The editor enforces no schema and gives no log-probabilities. */
export class EditorModel implements Model {
  readonly name: string;
  readonly fingerprint: string;
  readonly hidesChances = true;
  readonly contextTokens: number;

  private constructor(
    private readonly chat: EditorChat,
    private readonly info: EditorModelInfo,
  ) {
    this.name = info.name;
    this.fingerprint = `editor:${info.id}@${info.version}`;
    this.contextTokens = Math.min(info.maxInputTokens, LONGEST_USEFUL_CONTEXT);
  }

  static async open(id: string, chat: EditorChat | undefined): Promise<EditorModel> {
    if (!chat) throw new CulpritError('input', "The editor's chat models can be used only from the editor.");
    const info = await chat.describe(id);
    if (info) return new EditorModel(chat, info);
    throw new MissingModel(
      `The editor no longer offers ${id}. Sign in to its provider, or run "Culprit: Choose Model Source…".`,
    );
  }

  async complete({ prompt, schema, maxOutputTokens, signal }: CompletionRequest): Promise<Completion> {
    const whole = schema ? `${prompt}\n\nThe reply is JSON that fits this schema: ${JSON.stringify(schema)}` : prompt;
    const reply = await this.chat.ask({ id: this.info.id, prompt: whole, maxOutputTokens }, signal);
    throwIfCancelled(signal);
    if ('problem' in reply) {
      const fault = reply.isRefusal ? 'refused' : 'server-error';
      throw new ModelFault(fault, `The editor's model ${this.name} gave no answer (${reply.problem}).`);
    }
    const outputTokens = Math.min(estimateTokens(reply.text), maxOutputTokens);
    return { ...reply, promptTokens: estimateTokens(prompt), outputTokens };
  }
}
