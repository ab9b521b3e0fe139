import { EASY_BUGS } from './easy-bugs';
import { HARD_BUGS } from './hard-bugs';
import { MEDIUM_BUGS } from './medium-bugs';
import type { QuizBug } from './quiz-bug';

/** Model-written, and in the order in which they are asked. */
export const QUIZ_BUGS: readonly QuizBug[] = [...EASY_BUGS, ...MEDIUM_BUGS, ...HARD_BUGS];
