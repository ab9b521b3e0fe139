import type { MemberReference, Supertype } from '../facts/edges';
import type { Codebase, IndexedType } from './codebase';
import type { SourceRecords } from './source-record';

/** Which of a workspace's types inherit from which, as the resolver found it. */
export class Hierarchy {
  /** By the file of the supertype. */
  private subtypes?: Map<string, { file: string; edge: Supertype }[]>;

  constructor(
    private readonly records: SourceRecords,
    private readonly codebase: Pick<Codebase, 'file'>,
  ) {}

  supertypesOf({ file, type }: IndexedType): IndexedType[] {
    const all = this.records.get(file.file)?.links?.supertypes ?? [];
    return all.flatMap(({ from, to }) => (from === type.name ? this.typeAt(to) : []));
  }

  subtypesOf({ file, type }: IndexedType): IndexedType[] {
    const found = (this.subtypes ??= this.invert()).get(file.file) ?? [];
    return found.flatMap(({ file, edge }) => (edge.to.key === type.name ? this.typeAt({ file, key: edge.from }) : []));
  }

  private invert(): NonNullable<Hierarchy['subtypes']> {
    const subtypes: Hierarchy['subtypes'] = new Map();
    for (const { file, links } of this.records.values()) {
      for (const edge of links?.supertypes ?? []) {
        if (!subtypes.get(edge.to.file)?.push({ file, edge })) subtypes.set(edge.to.file, [{ file, edge }]);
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
