import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentHash, hashOfParts } from '../fingerprint';
import { readInBackground } from './background-files';
import { withLock } from './lock';
import { OpenFile } from './open-file';
import { isSealed, seal } from './seal';

export const MANIFEST_FILE = 'manifest';
const OWN_FILE = /^[0-9a-f]{32}\.(pack|kuzu)$|\.partial$/;

/**
 * The files of one workspace's cache. Each is named after the hash of its content and never changed, and the manifest
 * that lists them is replaced in one step. So readers take no lock, and whatever is damaged reads as absent.
 */
export class CacheFolder {
  /** The files that this process has verified or written. */
  private readonly intact = new Set<string>();

  constructor(readonly path: string) {}

  async readManifest(): Promise<string | undefined> {
    const content = (await this.readIfPossible(MANIFEST_FILE))?.toString() ?? '';
    const text = content.slice(content.indexOf('\n') + 1);
    return content.startsWith(`${contentHash(text)}\n`) ? text : undefined;
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const bytes = await this.readIfPossible(name);
    return bytes && this.verify(name, [bytes]) ? bytes : undefined;
  }

  /** Verifies a file without keeping it in memory. */
  open(name: string): OpenFile | undefined {
    let file: OpenFile | undefined;
    try {
      file = new OpenFile(join(this.path, name));
      if (this.verify(name, file.chunks())) return file;
    } catch {
      // What cannot be read is as good as absent.
    }
    file?.close();
    return undefined;
  }

  /** Another process may have removed a file since this one read it. */
  has(name: string): boolean {
    return this.intact.has(name) && existsSync(join(this.path, name));
  }

  /** Only within `publish`. Returns the file's name. */
  add(bytes: Uint8Array, extension: 'pack' | 'kuzu'): string {
    const name = `${contentHash(bytes)}.${extension}`;
    // Another process may have written the same file, and Windows does not let one be replaced that is open.
    if (!this.has(name)) this.open(name)?.close();
    if (!this.has(name)) {
      this.writeAtomically(name, bytes);
      seal(join(this.path, name));
      this.intact.add(name);
    }
    return name;
  }

  /** Under the lock: lets `write` add files, replaces the manifest, and removes the files that it no longer lists. */
  async publish(write: () => { manifest: string; files: readonly string[] }): Promise<void> {
    // The cache holds source text, so it is for this user's eyes only.
    mkdirSync(this.path, { recursive: true, mode: 0o700 });
    await withLock(this.path, () => {
      const { manifest, files } = write();
      this.writeAtomically(MANIFEST_FILE, `${contentHash(manifest)}\n${manifest}`);
      for (const name of readdirSync(this.path)) {
        if (OWN_FILE.test(name) && !files.includes(name)) rmSync(join(this.path, name), { force: true });
      }
    });
  }

  private verify(name: string, content: Iterable<Uint8Array>): boolean {
    const path = join(this.path, name);
    if (!isSealed(path)) {
      if (!name.startsWith(hashOfParts(content))) return false;
      seal(path);
    }
    this.intact.add(name);
    return true;
  }

  /** There is no flush to disk: a file that a power cut tears fails its checksum. */
  private writeAtomically(name: string, content: string | Uint8Array): void {
    const partial = join(this.path, `${process.pid}.partial`);
    try {
      writeFileSync(partial, content);
      renameSync(partial, join(this.path, name));
    } finally {
      rmSync(partial, { force: true });
    }
  }

  private readIfPossible(name: string): Promise<Buffer | undefined> {
    return readInBackground(join(this.path, name)).catch(() => undefined);
  }
}
