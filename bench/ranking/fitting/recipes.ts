import type { Recipe } from './listwise';

/** The first pass runs over every method, so it takes only features that are a look-up each. */
export const FIRST_PASS_FEATURES = [
  ...['proseInName', 'proseInBody', 'proseInDoc', 'openingInBody', 'allInBody'],
  ...['titleInFile', 'openingInFile', 'allInFile', 'codeInFile', 'compoundsInFile', 'proseInPath', 'codeInTypes'],
  ...['subjectInTypes'],
  ...['lines', 'branches', 'hasNoBody', 'isTrivial', 'isInitializer', 'isConstructor', 'methodsInFile', 'isSideCode'],
  ...['frameNearness', 'slipNearness', 'fileFrameNearness', 'methodInProse', 'classInProse', 'pointedAt', 'message'],
];

/** Its job is to lose no faulty method. */
export const FIRST_PASS_RECIPE: Recipe = {
  everyMethod: 1,
  someMethod: 0,
  someFile: 0,
  shrinkage: 40,
  expectation: 0.1,
};

export const FINAL_RECIPE: Recipe = {
  everyMethod: 0.3,
  someMethod: 0.7,
  someFile: 0.3,
  shrinkage: 200,
  expectation: 0.015,
};
