import { SOURCE_ENDING } from '../source-files';
import type { Line } from './line';

const MARK =
  /<!--|`{3,10}(?:[\w+#-]{1,20} {0,9}$)?|^ {0,3}~~~[\w-]{0,20}$|(?<!\{)\{(?:code|noformat)(?::[^{}\n]{0,200})?\}|\[\/?code\]/gim;
const SOURCE_FILE = new RegExp(`[\\w$]{1,100}\\.${SOURCE_ENDING}\\b`);

/** Splits the text into lines, numbers the fenced blocks of Markdown and Jira, and drops the comments outside them. */
export function fencedLines(text: string): Line[] {
  const lines: Line[] = [];
  const marks = new RegExp(MARK);
  const lastCommentEnd = text.lastIndexOf('-->');
  let position = 0;
  let opening: string | undefined;
  let fences = 0;
  const take = (end: number, fence?: number): void => {
    for (const line of text.slice(position, end).split('\n')) lines.push({ text: line, fence });
  };
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '<!--') {
      if (opening || mark.index > lastCommentEnd || /[`"']/.test(text[mark.index - 1] ?? '')) continue;
      take(mark.index);
      position = marks.lastIndex = text.indexOf('-->', mark.index) + '-->'.length;
      continue;
    }
    const style = mark[0].trim()[0];
    if (opening && opening !== style) continue;
    take(mark.index, opening ? fences++ : undefined);
    // Jira names a block's source file in its title.
    const sourceFile = SOURCE_FILE.exec(mark[0]);
    if (sourceFile) lines.push({ text: `// ${sourceFile[0]}`, fence: fences });
    opening = opening ? undefined : style;
    position = marks.lastIndex;
  }
  take(text.length);
  return lines;
}
