import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import writeFileAtomic from 'write-file-atomic';

/** Raise it with any change to `LoggedCommit` or to how it is read. */
const FORMAT = 2;
const DIGEST_BYTES = 32;

/** What git says of one commit. It never changes, whichever branch or clone the commit is reached in. */
export interface LoggedCommit {
  /** Seconds since 1970. */
  time: number;
  message: string;
  /** Git's letter, a tab and a path, a line for each file. */
  changes: string;
  /** By path, for the files whose patch has been read: the lines that it wrote or changed a neighbour of. */
  lines: Map<string, string>;
}

/**
 * The commits that have been read whole, so that only new ones need be. Which of them make up a history is asked of
 * git each time, so a read that was cut short goes on later, and a clone that has been deepened shows all it has.
 */
export class CommitStore {
  private isSaved = true;

  private constructor(
    private readonly file: string | undefined,
    private readonly byFolder = new Map<string, Map<string, LoggedCommit>>(),
  ) {}

  /** The file starts with a digest of its format and its content, so a stale or damaged one counts as empty. */
  static async open(file?: string): Promise<CommitStore> {
    try {
      const saved = file ? await readFile(file) : Buffer.of();
      const content = saved.subarray(DIGEST_BYTES);
      if (digestOf(content).equals(saved.subarray(0, DIGEST_BYTES))) return new CommitStore(file, deserialize(content));
    } catch {
      // There is no file yet, or a newer Node wrote it.
    }
    return new CommitStore(file);
  }

  get(folder: string, hash: string): LoggedCommit | undefined {
    return this.byFolder.get(folder)?.get(hash);
  }

  set(folder: string, hash: string, commit: LoggedCommit): void {
    if (!this.byFolder.get(folder)?.set(hash, commit)) this.byFolder.set(folder, new Map([[hash, commit]]));
    this.isSaved = false;
  }

  keepOnly(hashes: ReadonlySet<string>): void {
    for (const commits of this.byFolder.values()) {
      for (const hash of commits.keys()) if (!hashes.has(hash)) commits.delete(hash);
    }
  }

  async save(): Promise<void> {
    if (this.isSaved || !this.file) return;
    this.isSaved = true;
    const content = serialize(this.byFolder);
    try {
      await mkdir(dirname(this.file), { recursive: true, mode: 0o700 });
      await writeFileAtomic(this.file, Buffer.concat([digestOf(content), content]), { fsync: false });
    } catch {
      // The index warns of a cache that cannot be written, and the history itself is whole.
    }
  }
}

function digestOf(content: Buffer): Buffer {
  return createHash('sha256').update(`${FORMAT}`).update(content).digest();
}
