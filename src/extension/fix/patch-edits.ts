import { diffArrays } from 'diff';

/** Offsets are into the text before the patch. */
export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** VS Code gives a document one kind of line end, also when its file mixes them. */
export function withLineEnds(text: string, lineEnd: string): string {
  return text.replace(/\r\n|\r|\n/g, lineEnd);
}

/** Touches only the lines that differ, so that cursors, folds and breakpoints elsewhere stay where they are. */
export function replacements(before: string, after: string): Replacement[] {
  const found: Replacement[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffArrays(before.split(/(?<=\n)/), after.split(/(?<=\n)/))) {
    const text = value.join('');
    const end = added ? offset : offset + text.length;
    if (added || removed) {
      if (found.at(-1)?.end !== offset) found.push({ start: offset, end, text: '' });
      const last = found.at(-1) as Replacement;
      last.end = end;
      if (added) last.text += text;
    }
    offset = end;
  }
  return found;
}

/** Whether two texts differ only outside ASCII, as one file does when it is read in two encodings. */
export function differsByEncoding(one: string, other: string): boolean {
  // In East Asian encodings a second byte can look like ASCII from `@` up, so what follows of those is dropped too.
  const asciiOnly = (text: string): string => text.replace(/\P{ASCII}[\P{ASCII}@-~]*/gu, '');
  return one !== other && asciiOnly(one) === asciiOnly(other);
}
