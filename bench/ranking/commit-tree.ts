import { execFile, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { posix } from 'node:path';
import { promisify } from 'node:util';
import { isSourceName } from '../../src/codebase/files/path-rules';
import type { SourceEntry, SourceTree } from '../../src/codebase/source-tree';

const SOURCE_ENTRY = /^100\d{3} blob (\w+)\t(.+)$/s;
const NEWLINE = 10;
const READ_AHEAD = 200;

interface Request {
  resolve(content: Uint8Array): void;
  reject(error: Error): void;
}

/** The sources of one commit at a time, read straight from git without a checkout. */
export class CommitTree implements SourceTree {
  private readonly requests: Request[] = [];
  /** The blobs that the last commit did not have, and that git has not been asked for. */
  private unread: string[] = [];
  private readonly ahead = new Map<string, Promise<Uint8Array>>();
  private received = Buffer.alloc(0);
  private readonly git: ChildProcessWithoutNullStreams;

  /** Each file's blob. */
  blobs: ReadonlyMap<string, string> = new Map();

  constructor(private readonly clone: string) {
    this.git = spawn('git', ['-C', clone, 'cat-file', '--batch']);
    this.git.stdout.on('data', (chunk: Buffer) => this.receive(chunk));
    this.git.on('close', () => this.requests.splice(0).forEach(({ reject }) => reject(new Error('git ended early.'))));
  }

  async moveTo(commit: string): Promise<void> {
    const options = ['-C', this.clone, 'ls-tree', '-r', '-z', '--full-tree', commit];
    const { stdout } = await promisify(execFile)('git', options, { maxBuffer: Infinity });
    const entries = stdout.split('\0').flatMap((entry) => {
      const [, blob, file] = SOURCE_ENTRY.exec(entry) ?? [];
      return blob && file && isSourceName(posix.basename(file)) ? [[file, blob] as const] : [];
    });
    const known = new Set(this.blobs.values());
    this.blobs = new Map(entries);
    this.unread = [...new Set(this.blobs.values())].filter((blob) => !known.has(blob));
    this.ahead.clear();
  }

  async list(
    files: readonly string[] = [...this.blobs.keys()],
  ): Promise<{ entries: SourceEntry[]; warnings: string[] }> {
    const present = files.filter((file) => this.blobs.has(file));
    return { entries: present.map((file) => ({ file, stamp: this.blobs.get(file)! })), warnings: [] };
  }

  read(file: string): Promise<Uint8Array> {
    const blob = this.blobs.get(file);
    if (!blob) return Promise.reject(new Error(`The commit has no file ${file}.`));
    const content = this.ahead.get(blob) ?? this.readObject(blob);
    this.ahead.delete(blob);
    // The index asks for one file at a time, in order, and would wait for git each time.
    for (const next of this.unread.splice(0, READ_AHEAD - this.ahead.size).filter((other) => other !== blob)) {
      const promised = this.readObject(next);
      promised.catch(() => {});
      this.ahead.set(next, promised);
    }
    return content;
  }

  readAt(commit: string, file: string): Promise<Uint8Array> {
    return this.readObject(`${commit}:${file}`);
  }

  close(): void {
    this.git.stdin.end();
  }

  private readObject(name: string): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      this.requests.push({ resolve, reject });
      this.git.stdin.write(`${name}\n`);
    });
  }

  /** Git answers in order: a line with the blob's size, its bytes, and a line break. */
  private receive(chunk: Buffer): void {
    this.received = Buffer.concat([this.received, chunk]);
    for (let end = this.received.indexOf(NEWLINE); end >= 0; end = this.received.indexOf(NEWLINE)) {
      const [blob, , size] = this.received.toString('latin1', 0, end).split(' ');
      const next = size === undefined ? end + 1 : end + Number(size) + 2;
      if (this.received.length < next) return;
      const request = this.requests.shift()!;
      if (size === undefined) request.reject(new Error(`The clone lacks blob ${blob}.`));
      else request.resolve(new Uint8Array(this.received.subarray(end + 1, next - 1)));
      this.received = this.received.subarray(next);
    }
  }
}
