import type { MemberReference } from '../facts/edges';
import type { Codebase, IndexedType } from './codebase';
import { methodId } from './graph/schema';
import type { SourceRecords } from './source-record';

/** Which of a workspace's types inherit from which, as the resolver found it. */
export class Hierarchy {
  private subtypes?: Map<string, MemberReference[]>;

  constructor(
    private readonly records: SourceRecords,
    private readonly codebase: Pick<Codebase, 'file'>,
  ) {}

  supertypesOf({ file, type }: IndexedType): IndexedType[] {
    const all = this.records.get(file.file)?.links?.supertypes ?? [];
    return all.flatMap(({ from, to }) => (from === type.name ? this.typeAt(to) : []));
  }

  subtypesOf({ file, type }: IndexedType): IndexedType[] {
    const found = (this.subtypes ??= this.invert()).get(methodId(file.file, type.name)) ?? [];
    return found.flatMap((subtype) => this.typeAt(subtype));
  }

  private invert(): Map<string, MemberReference[]> {
    const subtypes = new Map<string, MemberReference[]>();
    for (const { file, links } of this.records.values()) {
      for (const { from, to } of links?.supertypes ?? []) {
        const [id, subtype] = [methodId(to.file, to.key), { file, key: from }];
        if (!subtypes.get(id)?.push(subtype)) subtypes.set(id, [subtype]);
      }
    }
    return subtypes;
  }

  private typeAt(reference: MemberReference): IndexedType[] {
    const file = this.codebase.file(reference.file);
    const type = file?.types.find(({ name }) => name === reference.key);
    return file && type ? [{ file, type }] : [];
  }
}
