import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { CulpritError } from '../../protocol/errors';

const CHUNK_BYTES = 2 ** 18;

/** Snapshots outlive refreshes, so only the collector knows when a file is no longer read. */
const closer = new FinalizationRegistry(closeSync);

/** A file that is read in parts. It stays readable after another process has removed it. */
export class OpenFile {
  readonly length: number;
  private readonly descriptor: number;

  constructor(private readonly path: string) {
    this.descriptor = openSync(path, 'r');
    closer.register(this, this.descriptor, this);
    this.length = fstatSync(this.descriptor).size;
  }

  read(start: number, end: number): Uint8Array {
    return this.fill(Buffer.allocUnsafeSlow(end - start), start);
  }

  /** Each chunk is overwritten by the next. */
  *chunks(): Iterable<Uint8Array> {
    const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    for (let start = 0; start < this.length; start += CHUNK_BYTES) {
      yield this.fill(buffer.subarray(0, this.length - start), start);
    }
  }

  close(): void {
    closer.unregister(this);
    closeSync(this.descriptor);
  }

  private fill(buffer: Uint8Array, start: number): Uint8Array {
    if (readSync(this.descriptor, buffer, 0, buffer.length, start) === buffer.length) return buffer;
    const advice = 'Run the command again, or reload the window, and the index is repaired.';
    throw new CulpritError('index', `The cache file ${this.path} was cut short while it was in use. ${advice}`);
  }
}
