import type { MemberReference } from '../../facts/edges';
import type { IndexedFile, IndexedMethod } from '../codebase';
import { Numbering } from '../text/numbering';
import { fieldNamesIn, keysIn } from './schema';

/** What the keys of the graph's nodes stand for in one snapshot. Each half is built when it is first needed. */
export class Members {
  private methods?: (key: number) => IndexedMethod | undefined;
  private fields?: (key: number) => MemberReference | undefined;

  constructor(private readonly files: readonly IndexedFile[]) {}

  method(key: number): IndexedMethod | undefined {
    this.methods ??= this.index(
      ({ methods }) => methods,
      ({ outline }) => outline.key,
    );
    return this.methods(key);
  }

  field(key: number): MemberReference | undefined {
    this.fields ??= this.index(
      ({ file, types }) => fieldNamesIn(types).map((name) => ({ file, key: name })),
      (field) => field.key,
    );
    return this.fields(key);
  }

  private index<Member>(
    membersOf: (file: IndexedFile) => readonly Member[],
    nameOf: (member: Member) => string,
  ): (key: number) => Member | undefined {
    const [keys, members] = [new Numbering(), [] as Member[]];
    for (const file of this.files) {
      const keyOf = keysIn(file.file);
      for (const member of membersOf(file)) members[keys.add(keyOf(nameOf(member)))] = member;
    }
    return (key) => members[keys.find(key) ?? -1];
  }
}
