import { once } from 'node:events';

/** Reports, source and model output may hold escape sequences, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '');
}

/** For code that the user must see whole: spells out what a terminal would obey, or would reorder the line for. */
export function withVisibleControls(text: string): string {
  return text.replace(/(?![\n\t]|\r\n)[\p{Cc}\p{Bidi_Control}]/gu, (sign) => `<U+${hexOf(sign)}>`);
}

function hexOf(sign: string): string {
  return sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
}

/** Writes a result, and waits where the reader is slower than we are. */
export async function print(output: string | Uint8Array): Promise<void> {
  clearStatus();
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

export function printJson(value: unknown): Promise<void> {
  // JSON escapes the first block of control characters by itself, but a terminal obeys the second too.
  const json = JSON.stringify(value, undefined, 2).replace(/[\x7f-\x9f]/g, (sign) => `\\u${hexOf(sign)}`);
  return print(`${json}\n`);
}

/** Writes progress or a warning, to stay. */
export function tell(message: string): void {
  clearStatus();
  process.stderr.write(`${printable(message)}\n`);
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) tell(`warning: ${warning}`);
}

/** Writes a line that the next output replaces. Logs and pipes are spared it. */
export function showStatus(message: string): void {
  if (!process.stderr.isTTY) return;
  clearStatus();
  const line = printable(message).replace(/\s+/g, ' ');
  process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
}

function clearStatus(): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
}
