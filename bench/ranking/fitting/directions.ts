/** The features that speak against a method. */
const AGAINST = new Set([
  'hasLargerOverload',
  'hasNoBody',
  'isDeprecated',
  'isForPeople',
  'isInExceptionClass',
  'isInitializer',
  'isInSettingsClass',
  'isSetter',
  'isSideCode',
  'isTrivial',
  'linesPastLong',
  'methodsInFile',
  'onlyWraps',
]);

/** The features of which common sense says nothing. */
const EITHER_WAY = new Set([
  'hasDoc',
  'isConstructor',
  'isInNestedClass',
  'isOverride',
  'isPrivate',
  'isPublic',
  'isRead',
  'isStatic',
  'literals',
  'namesakes',
  'parameters',
  'termsInFile',
  'throws',
  'usersOfClass',
  'usersOfName',
]);

/**
 * Log-odds for evidence that is plainly strong, but too rare in a tracker's reports to be learned from them: a bare
 * trace or log line, or the messages of recent JDKs. The fit starts from these and moves where the cases say so.
 */
export const PRESUMED_WEIGHTS: Record<string, number> = {
  bareTraceNearness: 3,
  onlyWraps: -2,
  loggedMessage: 2,
  pointedAt: 2,
  behindNull: 2.5,
};

/**
 * The sign that a feature's weight must have, or 0 if it is free. A few hundred cases would happily teach that a
 * better match is worse, to cancel out a similar feature. Forbidding that is the strongest guard against overfitting.
 */
export function directionOf(feature: string): -1 | 0 | 1 {
  return EITHER_WAY.has(feature) ? 0 : AGAINST.has(feature) ? -1 : 1;
}
