/** The features that speak against a method. */
const AGAINST = new Set([
  'hasLargerOverload',
  'hasNoBody',
  'isDeprecated',
  'isInExceptionClass',
  'isInitializer',
  'isInSettingsClass',
  'isSideCode',
  'isTrivial',
  'linesPastLong',
  'methodsInFile',
  'isBystanderFrame',
]);

/** The features of which common sense says nothing. */
const EITHER_WAY = new Set([
  'hasDoc',
  'isConstructor',
  'isInNestedClass',
  'isOverride',
  'isPublic',
  'isRead',
  'isStatic',
  'literals',
  'parameters',
  'termsInFile',
  'throws',
  'usersOfClass',
]);

/**
 * The least that some evidence must count, in log-odds. People paste a bare trace, a log line or a recent JDK's message
 * into an editor, but a tracker's reports have too few of those to learn from.
 */
export const LEAST_WEIGHTS: Record<string, number> = {
  bareTraceNearness: 4.5,
  behindNull: 2,
  messageWithoutTrace: 2,
  isBystanderFrame: -1.5,
  pointedAt: 2,
};

/**
 * The sign that a feature's weight must have, or 0 if it is free. A few hundred cases would happily teach that a
 * better match is worse, to cancel out a similar feature. Forbidding that is the strongest guard against overfitting.
 */
export function directionOf(feature: string): -1 | 0 | 1 {
  return EITHER_WAY.has(feature) ? 0 : AGAINST.has(feature) ? -1 : 1;
}
