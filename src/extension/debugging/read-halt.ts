import { CulpritError } from '../../protocol/errors';
import type { Arguments, Body, Container, Frame, Halt, Overheard } from './overheard';

export const MOST_FRAMES = 100;
/** How many frames of the workspace, from the top, are asked for their variables. */
const TOP_FRAMES = 3;

export interface Adapter {
  overheard: Overheard;
  ask(command: string, args: Arguments): Promise<Body | undefined>;
  /** The requests that this adapter may answer by running the program's own code. They are never sent. */
  runsCodeFor: readonly ('variables' | 'exceptionInfo')[];
  isInWorkspace(frame: Frame): boolean;
}

/** Adds to what was overheard of a thread, by requests that evaluate nothing. Tells whether others were held back. */
export async function readHalt(threadId: number, adapter: Adapter): Promise<{ halt: Halt; isHeldBack: boolean }> {
  const { overheard, runsCodeFor } = adapter;
  const halt = overheard.haltOf(threadId);
  let isHeldBack = false;

  async function ask(command: string, args: Arguments): Promise<void> {
    const isHarmless = !runsCodeFor.some((each) => each === command);
    isHeldBack ||= !isHarmless;
    const body = isHarmless ? await adapter.ask(command, args) : undefined;
    if (overheard.haltOf(threadId) !== halt) throw notPaused();
    if (body) overheard.note(command, args, body, halt);
  }

  async function open(container: Container): Promise<void> {
    const { children, variablesReference, presentationHint: hint } = container;
    const isLazy = typeof hint === 'object' && hint?.lazy;
    if (!children && variablesReference > 0 && !isLazy) await ask('variables', { variablesReference });
  }

  // From the top again, Java's adapter would drop the frames that the editor still shows.
  const startFrame = halt.frames.length;
  if (!halt.hasAllFrames && startFrame < MOST_FRAMES) {
    await ask('stackTrace', { threadId, startFrame, levels: MOST_FRAMES - startFrame });
  }
  if (halt.frames.length === 0) throw notPaused();
  if (!halt.exception && (halt.reason ?? 'exception') === 'exception') await ask('exceptionInfo', { threadId });
  for (const frame of halt.frames.filter(adapter.isInWorkspace).slice(0, TOP_FRAMES)) {
    if (!frame.scopes) await ask('scopes', { frameId: frame.id });
    for (const scope of frame.scopes?.filter(({ expensive }) => !expensive) ?? []) {
      await open(scope);
      for (const self of scope.children?.filter(({ name }) => name === 'this') ?? []) await open(self);
    }
  }
  return { halt, isHeldBack };
}

export function notPaused(): CulpritError {
  return new CulpritError('input', 'No program is paused. Stop at a breakpoint or an exception, then try again.');
}
