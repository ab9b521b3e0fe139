import type { Codebase } from '../../codebase/codebase';
import { isGeneratedClass, isPlatformClass, splitClassName } from '../../report/identifiers';
import type { Trace } from '../../report/report';
import type { Evidence, WorkspaceFrame } from './evidence';
import { filesOfFrame } from './frame-methods';
import { isStale } from './workspace-frames';

/** A trace that stays inside these may well come from the workspace's program, with its own frames cut off. */
const COMMON_FRAMEWORKS =
  /^(?:jakarta|junit|reactor|org\.(?:springframework|hibernate|junit|testng|mockito|gradle|eclipse\.jetty|apache\.(?:catalina|coyote|tomcat|maven))|io\.netty|com\.(?:intellij|android))\./;
const MAX_CLASSES = 200;

/** Says how far the report's traces fit the workspace. */
export function judgeTraces(
  traces: Trace[],
  frames: WorkspaceFrame[],
  codebase: Codebase,
): Pick<Evidence, 'isFromAnotherProject' | 'warnings'> {
  const printed = traces.flatMap((trace) => trace.frames);
  const fine = (...warnings: string[]): ReturnType<typeof judgeTraces> => ({ isFromAnotherProject: false, warnings });
  if (printed.length === 0) return fine();
  if (frames.some((frame) => isStale(frame.printed, frame.method, codebase))) {
    return fine(
      "The stack trace's line numbers are from another version of the code, so its frames were matched by name.",
    );
  }
  if (frames.length > 0) return fine();

  const ofApplication = printed.filter(
    ({ className }) =>
      !isPlatformClass(className) && !isGeneratedClass(className) && !COMMON_FRAMEWORKS.test(className),
  );
  const classes = [...new Map(ofApplication.map((frame) => [frame.className, frame])).values()].slice(0, MAX_CLASSES);
  const packages = classes.map(({ className }) => splitClassName(className).packageName);
  const workspacePackages = new Set(codebase.files.map(({ packageName }) => packageName));
  const isOurs = classes.some((frame) => filesOfFrame(frame, codebase).length > 0);
  if (isOurs || packages.some((name) => name && workspacePackages.has(name))) {
    return fine(
      'No method of the stack trace is in this workspace, though its packages are. It may be from another version.',
    );
  }
  const [first] = classes;
  if (!first) return fine('The stack trace has only library frames. The full trace, with its causes, would say more.');
  const example = packages[0] || first.className || first.fileName;
  return {
    isFromAnotherProject: true,
    warnings: [
      `The stack trace seems to be from another project: none of its frames, such as those in ${example}, is in this workspace.`,
    ],
  };
}
