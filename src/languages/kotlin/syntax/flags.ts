import { Flag, lastSegment } from '../../jvm/declarations';
import { Trait } from '../declarations';
import type { Modifiers, WrittenAnnotation } from '../text/modifiers';
import type { Source } from '../text/source';
import { readAnnotation } from './values';

const FLAGS = new Map<string, number>([
  ['private', Flag.Private],
  ['protected', Flag.Protected],
  ['internal', Trait.Internal],
  ['abstract', Flag.Abstract],
  ['override', Trait.Override],
  ['expect', Trait.Expect],
  ['actual', Trait.Actual],
  ['operator', Trait.Operator],
  ['companion', Trait.Companion],
]);

export function flagsOf(modifiers: Modifiers, source: Source): number {
  let flags = 0;
  for (const word of modifiers.words) flags |= FLAGS.get(word) ?? 0;
  if (annotationOf(modifiers, 'LowPriorityInOverloadResolution')) flags |= Trait.LastResort;
  if (isHidden(modifiers, source)) flags |= Trait.Bridge;
  return flags & (Flag.Private | Flag.Protected) ? flags : flags | Flag.Public;
}

/** It is kept for old binaries, and no source can name it. */
function isHidden(modifiers: Modifiers, source: Source): boolean {
  const opening = annotationOf(modifiers, 'Deprecated')?.opening ?? -1;
  const isHiddenSince = annotationOf(modifiers, 'DeprecatedSinceKotlin')?.opening ?? -1;
  const mentions = (start: number, word: string): boolean =>
    start >= 0 && source.tokens.slice(start, source.token(start).partner).some(({ text }) => text === word);
  return mentions(opening, 'HIDDEN') || mentions(isHiddenSince, 'hiddenSince');
}

export function annotationOf(
  { annotations }: Pick<Modifiers, 'annotations'>,
  simpleName: string,
  target?: string,
): WrittenAnnotation | undefined {
  return annotations.find((each) => lastSegment(each.name) === simpleName && (target ?? each.target) === each.target);
}

export function jvmNameOf(
  modifiers: Pick<Modifiers, 'annotations'>,
  source: Source,
  target?: string,
): string | undefined {
  const annotation = annotationOf(modifiers, 'JvmName', target);
  const [name] = annotation ? Object.values(readAnnotation(annotation, source).arguments) : [];
  return typeof name === 'string' ? name : undefined;
}
