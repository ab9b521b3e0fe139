import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import type { EngineClient } from '../connection/engine-client';
import { fileOfUri } from '../workspace/workspace-files';
import { type Arguments, type Body, type Frame, type Message, Overheard } from './overheard';
import { pauseText, type PlacedFrame } from './pause-text';
import { type Adapter, MOST_FRAMES, notPaused, readHalt } from './read-halt';

const ANSWER_MILLISECONDS = 10_000;

/** Listens to the editor's debug sessions, and puts the paused one into words. */
export class Debuggers implements vscode.Disposable {
  private readonly sessions = new Map<string, Overheard>();
  private readonly registration: vscode.Disposable;

  constructor(private readonly engine: Pick<EngineClient, 'request'>) {
    this.registration = vscode.debug.registerDebugAdapterTrackerFactory('*', {
      createDebugAdapterTracker: ({ id }) => {
        const overheard = new Overheard();
        const hear = (message: Message): void => overheard.hear(message);
        this.sessions.set(id, overheard);
        return {
          onWillReceiveMessage: hear,
          onDidSendMessage: hear,
          onWillStopSession: () => this.sessions.delete(id),
        };
      },
    });
  }

  /** `mayRunCode` is the user's word that the debugger may run the program's code to show a value. */
  async describePause(mayRunCode: boolean): Promise<{ text: string; isHeldBack: boolean }> {
    const item = vscode.debug.activeStackItem;
    if (!item) throw notPaused();
    const { session, threadId } = item;
    const options = { location: vscode.ProgressLocation.Window, title: 'Reading the paused program' };
    return vscode.window.withProgress(options, async () => {
      const { halt, isHeldBack } = await readHalt(threadId, {
        overheard: this.sessions.get(session.id) ?? new Overheard(),
        ask: (command, args) => answerOf(session, command, args),
        runsCodeFor: mayRunCode ? [] : evaluatingRequests(session),
        isInWorkspace: (frame) => fileOf(frame) !== undefined,
      });
      return { text: pauseText(await this.placed(halt.frames.slice(0, MOST_FRAMES)), halt.exception), isHeldBack };
    });
  }

  dispose(): void {
    this.registration.dispose();
  }

  /** Adapters leave out the package, without which two classes of one name cannot be told apart. */
  private async placed(frames: Frame[]): Promise<PlacedFrame[]> {
    const own = frames.filter(fileOf);
    const lines = own.map((frame) => ({ file: fileOf(frame)!, line: frame.line }));
    const owners = await this.engine.request('classesAt', { lines });
    return frames.map((frame) => ({ ...frame, owner: owners[own.indexOf(frame)] ?? undefined }));
  }
}

/**
 * Debugger for Java answers `exceptionInfo` by calling the exception's `toString()`. For `variables` it calls `size()`
 * and `toArray()` of collections and `toString()` of map entries, unless both of these settings are off.
 */
function evaluatingRequests({ type }: vscode.DebugSession): Adapter['runsCodeFor'] {
  const settings = vscode.workspace.getConfiguration('java.debug.settings');
  const views = ['showLogicalStructure', 'showToString'].map((name) => settings.get(name));
  if (type !== 'java' || views.every((view) => view === undefined)) return [];
  return views.every((view) => view === false) ? ['exceptionInfo'] : ['exceptionInfo', 'variables'];
}

/** A refusal costs only that part: there may be no exception, or no debug information. Silence ends the reading. */
async function answerOf(session: vscode.DebugSession, command: string, args: Arguments): Promise<Body | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    const error = new CulpritError('input', 'The debugger does not answer. Try again, or paste its call stack.');
    timer = setTimeout(() => reject(error), ANSWER_MILLISECONDS);
  });
  const answer = Promise.resolve<Body | undefined>(session.customRequest(command, args)).catch(() => undefined);
  return Promise.race([answer, silence]).finally(() => clearTimeout(timer));
}

function fileOf({ source }: Frame): string | undefined {
  const path = source?.path;
  if (!path) return undefined;
  return fileOfUri(/^\w{2,}:\//.test(path) ? vscode.Uri.parse(path) : vscode.Uri.file(path));
}
