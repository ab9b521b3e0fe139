import type { MethodOutline, Outline, TypeOutline } from '../../facts/outline';
import type { PlaceKind } from '../../protocol/method';
import { doublesIn, integersIn, textIn, type Sections } from '../cache/sections';
import { fingerprint } from '../fingerprint';

/*
 * A ranking reads the numbers of every method, and the names and literals of a few thousand. So the numbers are used
 * where they lie in the cache, and a file's texts are read from disk when one of them is asked for.
 */
const Section = { heading: 0, numbers: 1, fingerprints: 2, texts: 3 } as const;
export const RESIDENT_OUTLINE_SECTIONS = 3;
export const OUTLINE_SECTIONS = 4;

enum Column {
  Traits,
  /** Its index in the heading's `kinds`, and of its list in `thrown`. */
  Kind,
  Thrown,
  StartLine,
  NameLine,
  EndLine,
  DocStart,
  Start,
  End,
  Branches,
  /** One more than the index, or 0. */
  Enclosing,
  Count,
}
const VISIBILITIES = ['public', 'protected', 'package', 'private'] as const;
const Trait = { visibility: 3, isStatic: 4, hasBody: 8, isTrivial: 16 } as const;

interface Heading extends Omit<Outline, 'methods'> {
  kinds: PlaceKind[];
  thrown: string[][];
}

type Texts = [
  key: string,
  typeName: string,
  simpleName: string,
  signature: string,
  parameterTypes: string[],
  literals: MethodOutline['literals'],
  jvmNames: string[] | null,
];

export function encodeOutline({ methods, ...rest }: Outline): ArrayBufferView[] {
  const heading: Heading = { ...rest, kinds: [...new Set(methods.map(({ kind }) => kind))], thrown: [[]] };
  const numbers = new Uint32Array(methods.length * Column.Count);
  const fingerprints = new Float64Array(methods.length * 2);
  const texts = methods.map((method, place): Texts => {
    const { key, typeName, simpleName, signature, parameterTypes, literals, jvmNames, throws } = method;
    const row = [
      traitsOf(method),
      heading.kinds.indexOf(method.kind),
      throws.length > 0 ? heading.thrown.push(throws) - 1 : 0,
      method.startLine,
      method.nameLine,
      method.endLine,
      method.docStart,
      method.start,
      method.end,
      method.branches,
      (method.enclosing ?? -1) + 1,
    ];
    numbers.set(row, place * Column.Count);
    fingerprints.set([fingerprint(key), fingerprint(simpleName)], place * 2);
    return [key, typeName, simpleName, signature, parameterTypes, literals, jvmNames ?? null];
  });
  return [Buffer.from(JSON.stringify(heading)), numbers, fingerprints, Buffer.from(JSON.stringify(texts))];
}

function traitsOf({ visibility, isStatic, hasBody, isTrivial }: MethodOutline): number {
  return (
    VISIBILITIES.indexOf(visibility) |
    (isStatic ? Trait.isStatic : 0) |
    (hasBody ? Trait.hasBody : 0) |
    (isTrivial ? Trait.isTrivial : 0)
  );
}

/** What the methods of one file are read from. */
interface Rows extends Pick<Heading, 'kinds' | 'thrown'> {
  numbers: Uint32Array;
  fingerprints: Float64Array;
  sections: Sections;
  texts: Texts[] | undefined;
}

export class StoredOutline implements Outline {
  readonly packageName: string;
  readonly types: TypeOutline[];
  readonly syntaxErrorLines: number[];
  readonly methods: StoredMethod[] = [];

  constructor(sections: Sections) {
    const { packageName, types, syntaxErrorLines, kinds, thrown } = JSON.parse(
      textIn(sections.at(Section.heading)),
    ) as Heading;
    this.packageName = packageName;
    this.types = types;
    this.syntaxErrorLines = syntaxErrorLines;
    const numbers = integersIn(sections.at(Section.numbers));
    const fingerprints = doublesIn(sections.at(Section.fingerprints));
    const rows: Rows = { kinds, thrown, numbers, fingerprints, sections, texts: undefined };
    for (let place = 0; place < numbers.length / Column.Count; place++)
      this.methods.push(new StoredMethod(rows, place));
  }
}

/** Thanks to the `Record`, a property added to the outline does not compile until it is cached too. */
export class StoredMethod implements Record<keyof MethodOutline, unknown>, MethodOutline {
  readonly #rows: Rows;
  readonly #place: number;

  constructor(rows: Rows, place: number) {
    this.#rows = rows;
    this.#place = place;
  }

  get keyFingerprint(): number {
    return this.#rows.fingerprints[this.#place * 2]!;
  }

  get simpleNameFingerprint(): number {
    return this.#rows.fingerprints[this.#place * 2 + 1]!;
  }

  get key(): string {
    return this.texts()[0];
  }

  get typeName(): string {
    return this.texts()[1];
  }

  get simpleName(): string {
    return this.texts()[2];
  }

  get signature(): string {
    return this.texts()[3];
  }

  get parameterTypes(): string[] {
    return this.texts()[4];
  }

  get literals(): MethodOutline['literals'] {
    return this.texts()[5];
  }

  get jvmNames(): string[] | undefined {
    return this.texts()[6] ?? undefined;
  }

  get kind(): PlaceKind {
    return this.#rows.kinds[this.number(Column.Kind)]!;
  }

  get throws(): string[] {
    return this.#rows.thrown[this.number(Column.Thrown)]!;
  }

  get startLine(): number {
    return this.number(Column.StartLine);
  }

  get nameLine(): number {
    return this.number(Column.NameLine);
  }

  get endLine(): number {
    return this.number(Column.EndLine);
  }

  get docStart(): number {
    return this.number(Column.DocStart);
  }

  get start(): number {
    return this.number(Column.Start);
  }

  get end(): number {
    return this.number(Column.End);
  }

  get branches(): number {
    return this.number(Column.Branches);
  }

  get enclosing(): number | undefined {
    return this.number(Column.Enclosing) === 0 ? undefined : this.number(Column.Enclosing) - 1;
  }

  get visibility(): MethodOutline['visibility'] {
    return VISIBILITIES[this.number(Column.Traits) & Trait.visibility]!;
  }

  get isStatic(): boolean {
    return (this.number(Column.Traits) & Trait.isStatic) !== 0;
  }

  get hasBody(): boolean {
    return (this.number(Column.Traits) & Trait.hasBody) !== 0;
  }

  get isTrivial(): boolean {
    return (this.number(Column.Traits) & Trait.isTrivial) !== 0;
  }

  private number(column: Column): number {
    return this.#rows.numbers[this.#place * Column.Count + column]!;
  }

  private texts(): Texts {
    const rows = this.#rows;
    return (rows.texts ??= JSON.parse(textIn(rows.sections.at(Section.texts))) as Texts[])[this.#place]!;
  }
}
