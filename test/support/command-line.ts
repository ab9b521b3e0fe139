import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { installDirectory } from './paths';

export const commandLine = join(installDirectory, 'dist/cli.js');

export interface RunOptions {
  input?: string | Uint8Array;
  cwd?: string;
  env?: Record<string, string>;
}

/** Starts a program without blocking this process, whose stand-in servers must keep answering. */
export function start(program: string, words: string[], { input = '', cwd, env }: RunOptions = {}) {
  const child = spawn(program, words, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  child.stdout.on('data', (chunk) => output.stdout.push(chunk));
  child.stderr.on('data', (chunk) => output.stderr.push(chunk));
  // A program that refuses its input need not read all of it.
  child.stdin.on('error', () => {}).end(input);
  const ended = once(child, 'close').then(([code]) => {
    const bytes = Buffer.concat(output.stdout);
    const stdout = bytes.toString();
    return { code, bytes, stdout, stderr: Buffer.concat(output.stderr).toString(), json: () => JSON.parse(stdout) };
  });
  return { child, ended };
}

export function culprit(words: string[], options?: RunOptions) {
  return start(process.execPath, [commandLine, ...words], options).ended;
}
