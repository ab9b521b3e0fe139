import { type ChildProcess, fork } from 'node:child_process';
import {
  type CancellationToken,
  CancellationTokenSource,
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
  ResponseError,
} from 'vscode-jsonrpc/node';
import type { EditorChat, EditorQuestion } from '../../protocol/editor-chat';
import type { EngineErrorData, EngineEvent, EngineRequests } from '../../protocol/engine-messages';
import { CulpritError } from '../../protocol/errors';
import { signalOf } from '../cancellation';
import { EngineCrash } from './engine-crash';

export type RequestName = keyof EngineRequests;
export type Params<Name extends RequestName> = EngineRequests[Name]['params'];
export type Result<Name extends RequestName> = EngineRequests[Name]['result'];

export interface EngineListener {
  chat: EditorChat;
  onEvent(event: EngineEvent): void;
  onOutput(text: string): void;
  onCrash(crash: EngineCrash): void;
}

/** One life of the engine's child process. */
export class EngineProcess {
  private readonly child: ChildProcess;
  private readonly connection: MessageConnection;
  /** Settles with the error that unanswered requests end in. */
  private readonly ended: Promise<CulpritError>;
  private isClosing = false;

  constructor(script: string, listener: EngineListener) {
    // The extension host's own flags, such as its inspector port, must not reach the child.
    this.child = fork(script, [], { execArgv: [], stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => listener.onOutput(text));
    }
    this.connection = createMessageConnection(new IPCMessageReader(this.child), new IPCMessageWriter(this.child));
    this.connection.onNotification('event', (event: EngineEvent) => listener.onEvent(event));
    this.connection.onRequest('chat/describe', ({ id }: { id: string }) => listener.chat.describe(id));
    this.connection.onRequest('chat/ask', (question: EditorQuestion, token: CancellationToken) =>
      listener.chat.ask(question, signalOf(token)),
    );
    this.connection.listen();
    this.ended = new Promise<string>((resolve) => {
      this.child.on('error', (error) => resolve(error.message));
      this.child.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((cause) => {
      this.connection.dispose();
      if (this.isClosing) return new CulpritError('cancelled', 'The engine was closed.');
      const crash = new EngineCrash(cause);
      listener.onCrash(crash);
      return crash;
    });
  }

  async request<Name extends RequestName>(
    name: Name,
    params: Params<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    const cancellation = new CancellationTokenSource();
    const cancel = (): void => cancellation.cancel();
    signal?.addEventListener('abort', cancel);
    try {
      const answer = this.connection.sendRequest<Result<Name>>(name, params, cancellation.token);
      if (signal?.aborted) cancel();
      return await answer;
    } catch (error) {
      throw this.child.connected && !this.isClosing ? asLocalError(error) : await this.ended;
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** The engine exits when its channel closes, which lets it release the index first. */
  close(): void {
    this.isClosing = true;
    this.connection.dispose();
    if (this.child.connected) this.child.disconnect();
  }
}

function asLocalError(error: unknown): unknown {
  if (!(error instanceof ResponseError)) return error;
  const { kind, stack }: EngineErrorData = error.data ?? {};
  return kind ? new CulpritError(kind, error.message) : Object.assign(new Error(error.message), { stack });
}
