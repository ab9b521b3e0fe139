export function indentationOf(line: string): string {
  return /^[ \t]*/.exec(line)![0];
}

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The indentation of the line that holds an offset. */
export function marginAt(text: string, offset: number): string {
  return indentationOf(text.slice(lineStartAt(text, offset)));
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

export function countWord(text: string, word: string): number {
  return wordsOf(text).filter((other) => other === word).length;
}
