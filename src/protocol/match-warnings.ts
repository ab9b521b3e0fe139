import type { Investigation } from './investigation';

/** The ranking gives these as warnings. A page that has a caveat on the match leaves them out. */
export const MATCH_WARNINGS: Record<Investigation['match'], string[]> = {
  good: [],
  weak: [
    'The report matches this workspace only weakly, so these suspects are guesses. ' +
      'Add a stack trace, an error message or the name of a class.',
  ],
  none: [
    'Nothing in the report matches this workspace. ' +
      'Check that the right project is open, or add a stack trace, an error message or the name of a class.',
  ],
};
