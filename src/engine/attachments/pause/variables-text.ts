import type { FrameVariables } from '../../../protocol/attachments';

// A paste may have lost its indentation, or be quoted.
const HEADING = /^[\s>]{0,40}Variables in (.{1,300}), line (\d{1,7}):\s{0,40}$/;
const VARIABLE = /^[\s>]{0,40}([^\s=>][^\s=]{0,200}(?: \([\w.$]{1,200}\))?) =(?: (.*))?$/;
const MOST_FRAMES = 20;
const MOST_VARIABLES = 100;
const LONGEST_VALUE = 300;

/** Takes a paused program's variables out of a report, where a value might be read as a trace or as prose. */
export function splitOffVariables(report: string): { text: string; frames: FrameVariables[] } {
  if (!/Variables\sin\s/.test(report)) return { text: report, frames: [] };
  const frames: FrameVariables[] = [];
  const kept: string[] = [];
  let frame: FrameVariables | undefined;
  for (const written of report.split(/\r\n?|\n/)) {
    const line = written.replaceAll('\u00a0', ' ');
    const [, frameName, lineNumber] = HEADING.exec(line) ?? [];
    const [, name, value = ''] = (frame && VARIABLE.exec(line)) ?? [];
    if (frameName) frames.push((frame = { name: frameName, line: Number(lineNumber), variables: [] }));
    else if (name) frame?.variables.push({ name, value: value.trim().slice(0, LONGEST_VALUE) });
    else {
      // Mail and chat programs double the line ends.
      if (/[^\s>]/.test(line)) frame = undefined;
      if (!frame) kept.push(written);
    }
  }
  const shown = frames.filter(({ variables }) => variables.length > 0).slice(0, MOST_FRAMES);
  if (shown.length === 0) return { text: report, frames: [] };
  return {
    text: kept.join('\n').trimEnd() || `Paused in ${shown[0]!.name}`,
    frames: shown.map((each) => ({ ...each, variables: each.variables.slice(0, MOST_VARIABLES) })),
  };
}
