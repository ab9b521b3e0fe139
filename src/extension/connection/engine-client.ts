import { EventEmitter } from 'node:events';
import type { EditorChat } from '../../protocol/editor-chat';
import type { EngineEvent, WorkspaceOptions } from '../../protocol/engine-messages';
import type { EngineCrash } from './engine-crash';
import type { EngineProcess, Params, RequestName, Result } from './engine-process';

export interface EngineContext {
  script: string;
  workspace(): WorkspaceOptions;
  /** The text of each unsaved editor, by file. */
  buffers(): Map<string, string>;
  chat: EditorChat;
  log(text: string): void;
}

interface RunningEngine {
  process: EngineProcess;
  opened: Promise<unknown>;
  /** The unsaved texts that this process has been sent. */
  buffers: Map<string, string>;
}

/**
 * The engine as the extension sees it: always there. The process starts with the first request, and again after it
 * has ended. Before each request it is told whatever it does not know of the workspace and the unsaved editors.
 */
export class EngineClient extends EventEmitter<{ event: [EngineEvent]; crash: [EngineCrash] }> {
  private running: RunningEngine | undefined;

  constructor(private readonly context: EngineContext) {
    super();
  }

  async request<Name extends RequestName>(
    name: Name,
    params: Params<Name>,
    signal?: AbortSignal,
  ): Promise<Result<Name>> {
    // Loaded on first use, to keep the extension's activation short.
    const transport = await import('./engine-process');
    const running = (this.running ??= this.start(transport.EngineProcess));
    await running.opened;
    await this.sendBuffers(running);
    return running.process.request(name, params, signal);
  }

  /** Ends the process. A later request starts another, with the workspace as it is then. */
  dispose(): void {
    this.running?.process.close();
    this.running = undefined;
  }

  private start(Process: typeof EngineProcess): RunningEngine {
    const process: EngineProcess = new Process(this.context.script, {
      chat: this.context.chat,
      onEvent: (event) => this.emit('event', event),
      onOutput: (text) => this.context.log(text),
      onCrash: (crash) => {
        if (this.running?.process === process) this.running = undefined;
        this.emit('crash', crash);
      },
    });
    return { process, opened: process.request('open', this.context.workspace()), buffers: new Map() };
  }

  private async sendBuffers({ process, buffers: sent }: RunningEngine): Promise<void> {
    const unsaved = this.context.buffers();
    const requests: Promise<null>[] = [];
    for (const file of new Set([...sent.keys(), ...unsaved.keys()])) {
      const text = unsaved.get(file);
      if (text === sent.get(file)) continue;
      if (text === undefined) sent.delete(file);
      else sent.set(file, text);
      requests.push(process.request('setBuffer', { file, text: text ?? null }));
    }
    await Promise.all(requests);
  }
}
