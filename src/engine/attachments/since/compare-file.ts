import type { IndexedMethod } from '../../../codebase/codebase';
import type { MethodOutline } from '../../../facts/outline';
import type { ChangedPlace } from '../../../protocol/attachments';
import type { FileVersion } from './file-version';
import { diffTokens, essenceOf, type Token, type TokenDiff } from './tokens';

export interface Difference extends Omit<ChangedPlace, 'diff' | 'edit'> {
  /** Whole lines. */
  added: string[];
  removed: string[];
}

export interface Comparison {
  before: FileVersion | undefined;
  now: FileVersion;
  /** The essences of places that may have come here from files that are gone. */
  moved: ReadonlySet<string>;
  /** Whether the workspace declares a name, whose import then changes by a mere move. */
  isOwn(name: string): boolean;
}

/** A change outside all places, in the words of `ChangedPlace.through`. */
type OuterChange = TokenDiff & { through: string };

export function essencesOf(version: FileVersion): string[] {
  return version.places.map((place) => essenceOf(version.tokensIn(place)));
}

/** Those of `places` whose code differs, or that depend on a declaration in their file which does. */
export function comparePlaces(places: readonly IndexedMethod[], comparison: Comparison): Difference[] {
  const { before, now, moved } = comparison;
  const known = new Set(before && essencesOf(before));
  const { names, types } = outerChanges(comparison);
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
      const where = earlier ? { offsets: offsetsOf(diff.touched) } : { isNew: true, offsets: [] };
      return { id, ...where, ...textsOf(diff) };
    }
    const uses = tokens.filter(({ text }) => names.has(text));
    const outer = uses[0] ? names.get(uses[0].text) : types.get(outline.typeName);
    return outer ? { id, through: outer.through, offsets: offsetsOf(uses), ...textsOf(outer) } : [];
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

/** `names` bear on the places that use them, and `types` on all their members. */
function outerChanges({ before, now, isOwn }: Comparison): Record<'names' | 'types', Map<string, OuterChange>> {
  const changesIn = (
    part: 'imports' | 'fields' | 'headings',
    words: string,
    isSame: (old: Token[], tokens: Token[]) => boolean = (old, tokens) => essenceOf(old) === essenceOf(tokens),
  ): [string, OuterChange][] => {
    const earlier = before?.[part]();
    return [...(earlier?.size ? now[part]() : [])].flatMap(([name, tokens]): [string, OuterChange][] => {
      const old = earlier!.get(name);
      return old && !isSame(old, tokens) ? [[name, { ...diffTokens(old, tokens), through: `${words} ${name}` }]] : [];
    });
  };
  return {
    names: new Map([
      ...changesIn('imports', 'the import of').filter(([name]) => !isOwn(name)),
      ...changesIn('fields', 'the field', isWrappedAnew),
    ]),
    types: new Map(changesIn('headings', 'the declaration of')),
  };
}

/** Only where the first line ends differs. What follows it is a place of its own. */
function isWrappedAnew(old: Token[], tokens: Token[]): boolean {
  const hasValue = (own: Token[]): boolean => own.some(({ text }) => text === '=');
  return hasValue(old) === hasValue(tokens) && old.every(({ text }, at) => text === (tokens[at]?.text ?? text));
}
