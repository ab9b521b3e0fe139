import type { Codebase } from '../../codebase/codebase';
import { isGeneratedClass, isPlatformClass, splitClassName } from '../../report/identifiers';
import type { Frame, Trace } from '../../report/report';
import type { Evidence, WorkspaceFrame } from './evidence';
import { filesOfFrame, isStale, lineIn } from './frame-methods';

/** A trace that stays inside these may well come from the workspace's program, with its own frames cut off. */
const COMMON_FRAMEWORKS =
  /^(?:jakarta|junit|reactor|kotlinx|androidx|freemarker|liquibase|feign|oracle|org\.(?:springframework|hibernate|thymeleaf|attoparser|mybatis|flywaydb|postgresql|h2|sqlite|mariadb|junit|testng|mockito|gradle|eclipse\.jetty|apache\.(?:catalina|coyote|jasper|ibatis|tomcat|maven))|io\.(?:netty|ktor|reactivex)|com\.(?:intellij|android|mysql|zaxxer))\./;
const MAX_CLASSES = 200;

type Judgement = Pick<Evidence, 'isFromAnotherProject' | 'warnings'>;

/** Says how far the report's traces fit the workspace. `isExplained` holds for a frame that another warning is about. */
export function judgeTraces(
  traces: Trace[],
  frames: WorkspaceFrame[],
  isExplained: (frame: Frame) => boolean,
  codebase: Codebase,
): Judgement {
  const printed = traces.flatMap((trace) => trace.frames);
  if (frames.length === 0)
    return printed.length === 0 || printed.some(isExplained) ? fine() : judgeStranger(printed, codebase);
  const stale = frames.some((frame) => isStale(frame.printed, frame.method, codebase))
    ? "The stack trace's line numbers are from another version of the code, so its frames were matched by name."
    : undefined;
  const [root] = traces;
  const isRootJudged = root?.role === 'root' && !root.frames.some(isExplained);
  return fine(stale, isRootJudged ? missingFromRoot(root, frames, codebase) : undefined);
}

function fine(...warnings: (string | undefined)[]): Judgement {
  return { isFromAnotherProject: false, warnings: warnings.flatMap((warning) => warning ?? []) };
}

function missingFromRoot(root: Trace, frames: WorkspaceFrame[], codebase: Codebase): string | undefined {
  const first = frames.find(({ trace }) => trace === root)?.printed;
  const above = root.frames.slice(0, first && root.frames.indexOf(first)).slice(0, MAX_CLASSES);
  const lost = above.find((frame) => isLost(frame, codebase));
  if (lost) {
    const name = `${splitClassName(lost.className).typeName}.${lost.methodName}`;
    return `The root cause's frame ${name} was not found, though its class or package is in this workspace. It may have been renamed, or be generated.`;
  }
  if (first) return undefined;
  const cause = `the root cause${root.exceptionType ? `, ${splitClassName(root.exceptionType).typeName},` : ''}`;
  return root.frames.length === 0
    ? `The frames of ${cause} are missing from the report, so only the other traces were used. The full trace would say more.`
    : `No frame of ${cause} is in this workspace, so only the other traces were used.`;
}

/** A frame that should have resolved. Methods that a compiler adds have odd names, or lie outside written methods. */
function isLost(frame: Frame, codebase: Codebase): boolean {
  const { className, methodName, line } = frame;
  if (!line || !/^[^$-]+$/.test(methodName) || isGeneratedClass(className)) return false;
  const files = filesOfFrame(frame, codebase);
  if (files.length === 0) return isWorkspacePackage(splitClassName(className).packageName, codebase);
  return files.some((file) => codebase.methodAt(file.file, lineIn(file, frame) ?? 0)?.outline.kind === 'method');
}

function isWorkspacePackage(name: string, { files }: Codebase): boolean {
  return name !== '' && files.some(({ packageName }) => packageName === name);
}

/** For traces of which no frame is in the workspace. */
function judgeStranger(printed: Frame[], codebase: Codebase): Judgement {
  const ofApplication = printed.filter(
    ({ className }) =>
      !isPlatformClass(className) && !isGeneratedClass(className) && !COMMON_FRAMEWORKS.test(className),
  );
  const classes = [...new Map(ofApplication.map((frame) => [frame.className, frame])).values()].slice(0, MAX_CLASSES);
  const packages = classes.map(({ className }) => splitClassName(className).packageName);
  const isOurs = classes.some((frame) => filesOfFrame(frame, codebase).length > 0);
  if (isOurs || packages.some((name) => isWorkspacePackage(name, codebase))) {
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
