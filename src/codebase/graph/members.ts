import type { MemberReference } from '../../facts/edges';
import type { IndexedFile, IndexedMethod } from '../codebase';
import { fingerprint, paired } from '../fingerprint';
import { Numbering } from '../text/numbering';
import { fieldNamesIn, keysIn } from './schema';

/** What the keys of the graph's nodes stand for in one snapshot. Each half is built when it is first needed. */
export class Members {
  private methods?: (key: number) => IndexedMethod | undefined;
  private fields?: (key: number) => MemberReference | undefined;
  private readonly fileFingerprints: number[];

  constructor(private readonly files: readonly IndexedFile[]) {
    this.fileFingerprints = files.map(({ file }) => fingerprint(file));
  }

  /** The same as `keyOf` gives for its file and its outline's key. */
  keyOf({ fileOrdinal, outline }: IndexedMethod): number {
    return paired(this.fileFingerprints[fileOrdinal]!, outline.keyFingerprint);
  }

  method(key: number): IndexedMethod | undefined {
    this.methods ??= this.index(({ methods }, add) => methods.forEach((method) => add(this.keyOf(method), method)));
    return this.methods(key);
  }

  field(key: number): MemberReference | undefined {
    this.fields ??= this.index(({ file, types }, add) => {
      const keyOf = keysIn(file);
      for (const name of fieldNamesIn(types)) add(keyOf(name), { file, key: name });
    });
    return this.fields(key);
  }

  private index<Member>(
    addMembers: (file: IndexedFile, add: (key: number, member: Member) => void) => void,
  ): (key: number) => Member | undefined {
    const [keys, members] = [new Numbering(), [] as Member[]];
    for (const file of this.files) addMembers(file, (key, member) => (members[keys.add(key)] = member));
    return (key) => members[keys.find(key) ?? -1];
  }
}
