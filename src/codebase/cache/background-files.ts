// The functions of `fs/promises` come back to the main thread for every half megabyte, and so stall while it is
// busy. These hand a whole file to the thread pool at once.
import { closeSync, fstatSync, openSync, read, writeFile } from 'node:fs';
import { promisify } from 'node:util';

export function readInBackground(path: string): Promise<Buffer> {
  return withFile(path, 'r', async (file) => {
    const buffer = Buffer.allocUnsafeSlow(fstatSync(file).size);
    const { bytesRead } = await promisify(read)(file, buffer, 0, buffer.length, 0);
    if (bytesRead < buffer.length) throw new Error(`${path} was cut short while it was being read.`);
    return buffer;
  });
}

export function writeInBackground(path: string, bytes: Uint8Array): Promise<void> {
  return withFile(path, 'w', (file) => promisify(writeFile)(file, bytes));
}

async function withFile<Result>(path: string, flags: string, use: (file: number) => Promise<Result>): Promise<Result> {
  const file = openSync(path, flags);
  try {
    return await use(file);
  } finally {
    closeSync(file);
  }
}
