import { once } from 'node:events';

/** Reports, source and model output may hold escape sequences, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, '');
}

/** Writes a result, and waits where the reader is slower than we are. */
export async function print(output: string | Uint8Array): Promise<void> {
  clearStatus();
  if (!process.stdout.write(output)) await once(process.stdout, 'drain');
}

export function printJson(value: unknown): Promise<void> {
  return print(`${JSON.stringify(value, undefined, 2)}\n`);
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
