import { withoutEnding } from '../../languages/endings';
import type { FileField, MethodField, TextField } from '../codebase';
import { fingerprint, paired } from '../fingerprint';
import type { ParsedRecord } from '../source-record';
import { CONTENT_FIELDS } from './content-fields';
import { MergedField, type Origin } from './merged-field';
import { Numbering } from './numbering';
import { Segment } from './segment';
import { TermCounter } from './term-counter';

/** Once more than this share of the files has come, gone or changed, all are inverted anew. */
const MAX_CHANGED_SHARE = 0.1;

/** The text fields of one snapshot: an earlier segment for most files, and a small one for those that differ from it. */
export class TextIndex {
  private readonly fields = new Map<MethodField | FileField, TextField>();
  private parts?: { base: Segment; changed?: { segment: Segment; origins: Origin[] } };

  /** Both `records` and the files of `earlier` are sorted by path. */
  constructor(
    private readonly records: readonly ParsedRecord[],
    private earlier: Segment | undefined,
  ) {}

  /** For the next snapshot. */
  get reusable(): Segment | undefined {
    return this.parts?.base ?? this.earlier;
  }

  /** Does now what the first search would have to, and gives the segment that is worth saving. */
  prepare(): Segment {
    return this.split().base;
  }

  field(name: MethodField | FileField): TextField {
    if (!this.fields.has(name)) this.fields.set(name, this.build(name));
    return this.fields.get(name)!;
  }

  private build(name: MethodField | FileField): TextField {
    if (name === 'path') {
      const paths = this.records.map(({ file }) => withoutEnding(file));
      return Segment.of(new Float64Array(1), [new TermCounter().count('', [paths])], 1).field(0);
    }
    const { base, changed } = this.split();
    const field = CONTENT_FIELDS.indexOf(name);
    if (!changed) return base.field(field);
    return new MergedField([base.field(field), changed.segment.field(field)], changed.origins);
  }

  private split(): NonNullable<TextIndex['parts']> {
    if (this.parts) return this.parts;
    const { records, earlier } = this;
    const known = new Numbering();
    for (const file of earlier?.files ?? []) known.add(file);
    const fresh: ParsedRecord[] = [];
    const origins = records.map((record): Origin => {
      const file = known.find(identityOf(record));
      return file === undefined ? { part: 1, file: fresh.push(record) - 1 } : { part: 0, file };
    });
    const changes = Math.max(fresh.length, known.size - (records.length - fresh.length));
    if (!earlier || changes > records.length * MAX_CHANGED_SHARE) this.parts = { base: segmentOf(records) };
    else this.parts = { base: earlier, changed: changes > 0 ? { segment: segmentOf(fresh), origins } : undefined };
    this.earlier = undefined;
    return this.parts;
  }
}

function identityOf({ file, parsed }: ParsedRecord): number {
  return paired(fingerprint(file), fingerprint(parsed.hash));
}

function segmentOf(records: readonly ParsedRecord[]): Segment {
  const blocks = records.map(({ parsed }) => parsed.terms);
  return Segment.of(Float64Array.from(records, identityOf), blocks, CONTENT_FIELDS.length);
}
