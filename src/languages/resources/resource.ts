import type { EntryKind, ResourceEntry } from '../../facts/resources';
import type { MethodOutline, Outline } from '../../facts/outline';

/** From `start` up to `end`, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface PlaceSketch extends Span {
  kind: string;
  name: string;
  /** What stands before the name, such as a statement's mapper. */
  owner?: string;
  signature?: string;
  /** Where the comment above the place begins. */
  docStart?: number;
  branches?: number;
  /** Text that may be printed or shown as it stands. */
  texts?: readonly { text: string; start: number }[];
}

/** Collects the places and entries of one resource file. */
export class Resource {
  readonly entries: ResourceEntry[] = [];
  /** The offsets at which the file is not well-formed. */
  readonly errors: number[] = [];
  private readonly places: MethodOutline[] = [];
  private readonly namesakes = new Map<string, number>();
  private readonly lineStarts = [0];

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.lineStarts.push(end + 1);
  }

  get fileName(): string {
    return this.file.slice(this.file.lastIndexOf('/') + 1);
  }

  /** The file's name up to its ending. */
  get baseName(): string {
    return this.fileName.replace(/\.[^.]*$/, '');
  }

  /** All of the text, without the blank lines around it. */
  get whole(): Span {
    return { start: Math.max(this.text.search(/\S/), 0), end: this.text.trimEnd().length };
  }

  get outline(): Outline {
    const syntaxErrorLines = [...new Set(this.errors.map((offset) => this.lineAt(offset)))].sort((a, b) => a - b);
    return { packageName: '', types: [], methods: this.places, syntaxErrorLines };
  }

  lineAt(offset: number): number {
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  /** Places must be added in source order. Returns the new place's key. */
  addPlace({ kind, name, owner = '', signature = name, start, end, docStart = start, ...rest }: PlaceSketch): string {
    const title = owner ? `${owner}.${name}` : name;
    const count = (this.namesakes.get(title) ?? 0) + 1;
    this.namesakes.set(title, count);
    const key = count === 1 ? title : `${title}~${count}`;
    this.places.push({
      key,
      typeName: owner,
      simpleName: name,
      kind,
      signature,
      parameterTypes: [],
      startLine: this.lineAt(start),
      nameLine: this.lineAt(start),
      endLine: this.lineAt(Math.max(start, end - 1)),
      docStart,
      start,
      end,
      visibility: 'public',
      isStatic: false,
      hasBody: true,
      isTrivial: false,
      branches: rest.branches ?? 0,
      throws: [],
      literals: (rest.texts ?? []).map(({ text, start }) => ({ text, line: this.lineAt(start) })),
    });
    return key;
  }

  addEntry(kind: EntryKind, key: string, offset: number, place?: string, text = ''): void {
    this.entries.push({ kind, key, text, line: this.lineAt(offset), ...(place !== undefined && { place }) });
  }

  /** Adds an entry for each setting that a placeholder within the span names. */
  addPlaceholders({ start, end }: Span, place: string): void {
    for (const { 1: key, index } of this.text.slice(start, end).matchAll(PLACEHOLDER)) {
      this.addEntry('uses-setting', key!, start + index, place);
    }
  }
}

/** The key in `${key}` or `${key:default}`. */
const PLACEHOLDER = /\$\{([\w.\-[\]]+)(?=[:}])/g;
