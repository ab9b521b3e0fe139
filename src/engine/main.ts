import { dirname } from 'node:path';
import {
  createMessageConnection,
  ErrorCodes,
  IPCMessageReader,
  IPCMessageWriter,
  ResponseError,
  type CancellationToken,
} from 'vscode-jsonrpc/node';
import { recordSolution } from '../investigation/trust/solutions';
import { summariesOf } from '../investigation/trust/summaries';
import { modelStatus } from '../model/connect';
import { diagnose } from '../model/diagnose';
import { pullModel } from '../model/pull';
import type { EngineErrorData, EngineEvent, EngineRequests } from '../protocol/engine-messages';
import { CulpritError, messageOf } from '../protocol/errors';
import { editorChatOver } from './editor-chat';
import { Engine } from './engine';

type Handlers = {
  [Name in keyof EngineRequests]: (
    params: EngineRequests[Name]['params'],
    signal: AbortSignal,
  ) => Promise<EngineRequests[Name]['result']>;
};

/** How long a check command and the index get to wind down once the editor is gone. */
const SHUTDOWN_MILLISECONDS = 3000;

const connection = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
const editorChat = editorChatOver(connection);
const running = new Map<AbortController, Promise<unknown>>();
let engine: Engine | undefined;

function emit(event: EngineEvent): void {
  // Sending fails only when the editor is gone, and then this process is about to end.
  if (process.connected) connection.sendNotification('event', event).catch(() => undefined);
}

function opened(): Engine {
  if (!engine) throw new Error('The engine was asked for work before a workspace was opened.');
  return engine;
}

const handlers: Handlers = {
  async open(options) {
    const previous = engine;
    engine = new Engine({ ...options, installDirectory: dirname(__dirname), editorChat, onEvent: emit });
    await previous?.close();
    return null;
  },
  async index({ files }, signal) {
    const summary = await opened().index(files, signal);
    // A failure here is met again, and reported, by the search.
    if (!files)
      opened()
        .prepare()
        .catch(() => undefined);
    return summary;
  },
  async setBuffer({ file, text }) {
    opened().setBuffer(file, text);
    return null;
  },
  locate: (params, signal) => opened().locate(params, signal),
  steer: (params, signal) => opened().steer(params, signal),
  repair: (params, signal) => opened().repair(params, signal),
  methodAt: async ({ file, line }, signal) => (await opened().browse(signal, [file])).methodAt(file, line),
  classesAt: async ({ lines }, signal) => {
    const browser = await opened().browse(signal, [...new Set(lines.map(({ file }) => file))]);
    return lines.map(({ file, line }) => browser.classAt(file, line));
  },
  tests: async ({ file }, signal) => (await opened().browse(signal, file ? [file] : undefined)).tests(file),
  findPlaces: async ({ places }, signal) => {
    const files = places.map(({ method }) => method.file);
    return (await opened().browse(signal, files)).findPlaces(places);
  },
  revisions: () => opened().revisions(),
  editTexts: (params) => opened().editTexts(params),
  async recordSolution({ investigation }) {
    await recordSolution(investigation, opened().records);
    return null;
  },
  modelRecords: () => summariesOf(opened().records),
  async resetModelRecord({ id }) {
    await opened().records.reset(id);
    return null;
  },
  modelStatus: (settings) => modelStatus(settings, editorChat),
  diagnose: (settings, signal) => diagnose(settings, signal, editorChat),
  async pullModel({ settings, name }, signal) {
    await pullModel(settings, name, (progress) => emit({ type: 'pull-progress', progress }), signal);
    return null;
  },
};

function responseError(error: unknown, cancelled: boolean): ResponseError<EngineErrorData> {
  const kind = cancelled ? 'cancelled' : error instanceof CulpritError ? error.kind : undefined;
  const stack = error instanceof Error ? error.stack : undefined;
  return new ResponseError(ErrorCodes.InternalError, messageOf(error), { kind, stack });
}

function serve<Name extends keyof EngineRequests>(name: Name): void {
  connection.onRequest(name, async (params: EngineRequests[Name]['params'], token: CancellationToken) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    try {
      const answer = handlers[name](params, controller.signal);
      running.set(controller, answer);
      return await answer;
    } catch (error) {
      throw responseError(error, controller.signal.aborted);
    } finally {
      running.delete(controller);
    }
  });
}

async function shutDown(): Promise<void> {
  setTimeout(() => process.exit(1), SHUTDOWN_MILLISECONDS);
  for (const controller of running.keys()) controller.abort();
  await Promise.allSettled(running.values());
  await engine?.close();
}

for (const name of Object.keys(handlers) as (keyof EngineRequests)[]) serve(name);
for (const event of ['disconnect', 'SIGTERM']) process.once(event, () => void shutDown().finally(() => process.exit()));
connection.listen();
