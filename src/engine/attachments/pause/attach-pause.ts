import type { Codebase } from '../../../codebase/codebase';
import type { Attachment, FrameVariables } from '../../../protocol/attachments';
import { resolveEvidence } from '../../../ranking/evidence/resolve-evidence';
import { statementsOf } from '../../../ranking/statements';
import { readReport } from '../../../report/read-report';
import { originsOf, type PausedFrame } from './value-origins';

/** Deeper frames of the workspace say little about the pause. */
const FOLLOWED_FRAMES = 8;

/** Adds the variables that were in the report, in place of any that were kept from an earlier one. */
export async function withPause(
  attachments: Attachment[],
  frames: FrameVariables[],
  report: string,
  codebase: Codebase,
): Promise<Attachment[]> {
  if (frames.length === 0) return attachments;
  const origins = originsOf(await stackOf(frames, report, codebase), codebase);
  return [...attachments.filter(({ kind }) => kind !== 'pause'), { kind: 'pause', frames, origins }];
}

/** The workspace's frames on the stack that the variables belong to. */
async function stackOf(frames: FrameVariables[], report: string, codebase: Codebase): Promise<PausedFrame[]> {
  const unplaced = [...frames];
  const placed = resolveEvidence(readReport(report), codebase).frames.map((frame) => {
    const { methodName, line } = frame.printed;
    const index = unplaced.findIndex((each) => each.line === line && `.${each.name}`.endsWith(`.${methodName}`));
    return { ...frame, variables: index < 0 ? [] : unplaced.splice(index, 1)[0]!.variables };
  });
  const trace = placed.find(({ variables }) => variables.length > 0)?.trace;
  const stack = placed.filter((frame) => frame.trace === trace).slice(0, FOLLOWED_FRAMES);
  return Promise.all(
    stack.map(async ({ method, line, isLineTrusted, variables }) => {
      const lines = (await codebase.text(method.file)).split('\n').slice(method.startLine - 1, method.endLine);
      // A line of another version says nothing of which values were in use.
      const statements = statementsOf(lines).filter(({ offset }) => isLineTrusted && method.startLine + offset <= line);
      return { method, statements, variables };
    }),
  );
}
