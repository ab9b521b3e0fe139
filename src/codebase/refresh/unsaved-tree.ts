import { contentHash } from '../fingerprint';
import type { SourceEntry, SourceTree } from '../source-tree';

/** A tree in which the text of unsaved editors stands in for their files. */
export class UnsavedTree implements SourceTree {
  constructor(
    private readonly saved: SourceTree,
    private readonly buffers: ReadonlyMap<string, Uint8Array>,
  ) {}

  async list(files?: readonly string[]): Promise<{ entries: SourceEntry[]; warnings: string[] }> {
    const { entries, warnings } = await this.saved.list(files);
    const overlay = (entry: SourceEntry): SourceEntry => {
      const buffer = this.buffers.get(entry.file);
      return buffer ? { file: entry.file, stamp: `unsaved:${contentHash(buffer)}` } : entry;
    };
    return { entries: entries.map(overlay), warnings };
  }

  async read(file: string): Promise<Uint8Array> {
    return this.buffers.get(file) ?? this.saved.read(file);
  }
}
