import type { IndexedMethod } from '../../../codebase/codebase';
import type { MethodOutline } from '../../../facts/outline';
import type { ChangedPlace } from '../../../protocol/attachments';
import { diffTokens, essenceOf, type Token, type TokenDiff, tokensOf } from './tokens';

/** One version of a file, cut into its places. */
export class FileVersion {
  private readonly tokens: Token[];
  private readonly lineStarts: number[];

  constructor(
    private readonly text: string,
    file: string,
    readonly places: readonly MethodOutline[],
  ) {
    this.tokens = tokensOf(text, file);
    this.lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  }

  tokensIn({ start, end }: { start: number; end: number }): Token[] {
    const indexAt = (offset: number): number => countWhile(this.tokens, (token) => token.offset < offset);
    return this.tokens.slice(indexAt(start), indexAt(end));
  }

  /** The tokens of each line that declares a field outside all places, up to the end of the line. */
  declarationOf(field: string): Token[] {
    const token = this.tokens.find(
      ({ text, offset }, at) =>
        text === field &&
        /^[=;:(,]$/.test(this.tokens[at + 1]?.text ?? '') &&
        this.tokens[at - 1]?.text !== '.' &&
        !this.places.some(({ kind, start, end }) => kind !== 'field' && start < offset && offset < end),
    );
    if (!token) return [];
    const [line = 0] = this.linesOf([token]);
    return this.tokensIn({ start: token.offset, end: this.lineStarts[line] ?? this.text.length });
  }

  linesOf(tokens: readonly Token[]): number[] {
    return [...new Set(tokens.map(({ offset }) => countWhile(this.lineStarts, (start) => start <= offset)))];
  }

  textsOf(tokens: readonly Token[]): string[] {
    return this.linesOf(tokens).map((line) => this.text.slice(this.lineStarts[line - 1], this.lineStarts[line]).trim());
  }
}

export interface Difference extends Omit<ChangedPlace, 'diff' | 'edit'> {
  /** Whole lines. */
  added: string[];
  removed: string[];
}

export interface Comparison {
  before: FileVersion | undefined;
  now: FileVersion;
  fields: readonly string[];
  /** The essences of places that may have come here from files that are gone. */
  moved: ReadonlySet<string>;
}

export function essencesOf(version: FileVersion): string[] {
  return version.places.map((place) => essenceOf(version.tokensIn(place)));
}

/** Those of `places` whose code differs, or that use a field whose declaration does. */
export function comparePlaces(places: readonly IndexedMethod[], comparison: Comparison): Difference[] {
  const { before, now, moved } = comparison;
  const known = new Set(before && essencesOf(before));
  const fields = changedFields(comparison);
  const textsOf = ({ added, removed }: TokenDiff): Pick<Difference, 'added' | 'removed' | 'size'> => ({
    size: added.length + removed.length,
    added: now.textsOf(added),
    removed: before?.textsOf(removed) ?? [],
  });
  return places.flatMap(({ id, outline, startLine }): Difference | [] => {
    const offsetsOf = (tokens: Token[]): number[] => now.linesOf(tokens).map((line) => line - startLine);
    const tokens = now.tokensIn(outline);
    const earlier = before && earlierSelf(outline, before, now);
    const old = earlier ? before.tokensIn(earlier) : [];
    const essence = essenceOf(tokens);
    // A number in a key, as an anonymous class has, shifts when another is put before it.
    const mayHaveMoved = earlier?.key !== outline.key || /[$#]\d/.test(outline.key);
    if (essence !== essenceOf(old) && !(mayHaveMoved && (known.has(essence) || moved.has(essence)))) {
      const diff = diffTokens(old, tokens);
      return {
        id,
        ...(earlier ? { offsets: offsetsOf(diff.touched) } : { isNew: true, offsets: [] }),
        ...textsOf(diff),
      };
    }
    const uses = tokens.filter(({ text }) => fields.has(text));
    const field = uses[0]?.text;
    return field ? { id, field, offsets: offsetsOf(uses), ...textsOf(fields.get(field)!) } : [];
  });
}

/** The place with its key, or else one of its name that is gone, as after a change of parameters. */
function earlierSelf(place: MethodOutline, before: FileVersion, now: FileVersion): MethodOutline | undefined {
  return (
    before.places.find(({ key }) => key === place.key) ??
    before.places.find(
      ({ key, simpleName }) => simpleName === place.simpleName && !now.places.some((other) => other.key === key),
    )
  );
}

function changedFields({ before, now, fields }: Comparison): Map<string, TokenDiff> {
  const changed = new Map<string, TokenDiff>();
  for (const field of fields) {
    const [old, tokens] = [before?.declarationOf(field) ?? [], now.declarationOf(field)];
    // A declaration that was wrapped anew differs only in where its first line ends.
    const differs = old.some(({ text }, at) => at < tokens.length && text !== tokens[at]!.text);
    if (differs && tokens.some(({ text }) => text === '=' || text === '(')) changed.set(field, diffTokens(old, tokens));
  }
  return changed;
}

/** How many items at the start of a sorted list pass a test. */
function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
