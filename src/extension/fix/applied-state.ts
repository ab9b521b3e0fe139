import type { Fix } from '../../protocol/panel-messages';
import type { FileChange } from '../../protocol/repair';
import { differsByEncoding, withLineEnds } from './patch-edits';

/** A file of the patch, as the editor has it now. */
export interface PatchedFile {
  change: FileChange;
  text: string;
  isDirty: boolean;
}

/** Which of the patch's two texts a file has, whatever line ends and encoding it was read with. */
export function sideOf({ change, text }: Omit<PatchedFile, 'isDirty'>): 'before' | 'after' | undefined {
  const now = withLineEnds(text, '\n');
  const sides = (['before', 'after'] as const).map((side) => ({ side, then: withLineEnds(change[side], '\n') }));
  return (sides.find(({ then }) => then === now) ?? sides.find(({ then }) => differsByEncoding(then, now)))?.side;
}

/** The files say whether a patch is applied. Where they have been edited further, what was last known holds. */
export function appliedState(files: readonly PatchedFile[], lastKnown: Fix['applied']): Fix['applied'] {
  const sides = files.map(sideOf);
  if (sides.includes('before')) return 'no';
  if (sides.includes(undefined) && lastKnown !== 'unsaved') return lastKnown;
  return files.some(({ isDirty }) => isDirty) ? 'unsaved' : 'saved';
}
