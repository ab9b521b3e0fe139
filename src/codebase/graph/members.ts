import type { MemberReference } from '../../facts/edges';
import type { IndexedFile, IndexedMethod } from '../codebase';
import { fingerprint, paired } from '../fingerprint';
import { Numbering } from '../text/numbering';
import { fieldNamesIn, keysIn } from './schema';

/** What the keys of the graph's nodes stand for in one snapshot. Each part is built when it is first needed. */
export class Members {
  private methods?: (key: number) => IndexedMethod | undefined;
  private readonly fieldKeys = new Numbering();
  private readonly fields: MemberReference[] = [];
  private readonly filesWithFields = new Set<IndexedFile>();
  private readonly fileFingerprints: number[];

  constructor(private readonly files: readonly IndexedFile[]) {
    this.fileFingerprints = files.map(({ file }) => fingerprint(file));
  }

  /** The same as `keyOf` gives for its file and its outline's key. */
  keyOf({ fileOrdinal, outline }: IndexedMethod): number {
    return paired(this.fileFingerprints[fileOrdinal]!, outline.keyFingerprint);
  }

  method(key: number): IndexedMethod | undefined {
    return (this.methods ??= this.indexMethods())(key);
  }

  /** A field is nearly always declared beside a method that uses it, which spares reading those of all files. */
  field(key: number, users: readonly IndexedMethod[]): MemberReference | undefined {
    for (const { fileOrdinal } of users) this.readFields(this.files[fileOrdinal]!);
    if (this.fieldKeys.find(key) === undefined && this.filesWithFields.size < this.files.length) {
      for (const file of this.files) this.readFields(file);
    }
    return this.fields[this.fieldKeys.find(key) ?? -1];
  }

  private readFields(indexed: IndexedFile): void {
    if (this.filesWithFields.has(indexed)) return;
    this.filesWithFields.add(indexed);
    const { file, types } = indexed;
    const keyOf = keysIn(file);
    for (const name of fieldNamesIn(types)) this.fields[this.fieldKeys.add(keyOf(name))] = { file, key: name };
  }

  private indexMethods(): (key: number) => IndexedMethod | undefined {
    const count = this.files.reduce((sum, { methods }) => sum + methods.length, 0);
    const [keys, methods] = [new Numbering(count), [] as IndexedMethod[]];
    for (const file of this.files) for (const method of file.methods) methods[keys.add(this.keyOf(method))] = method;
    return (key) => methods[keys.find(key) ?? -1];
  }
}
