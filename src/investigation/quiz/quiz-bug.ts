export type Grade = 'easy' | 'medium' | 'hard';

/**
 * A bug with a known answer. In an easy one the fault can be seen in the method alone. A medium one takes following
 * the input through the code. A hard one is told as users tell them, with a trace or a guess that points elsewhere.
 */
export interface QuizBug {
  /** Records hold answers by this, so a bug that is changed needs a new one. */
  id: string;
  grade: Grade;
  /** Its first line is its title. */
  report: string;
  /** Each method's source by its label, in the order in which they are shown. */
  methods: Record<string, string>;
  /**
   * Methods that only share the report's words, like many of the ten that are screened for a real one. A hard bug has
   * none and is not screened: its culprit is too far from the report to be among those ten.
   */
  bystanders?: Record<string, string>;
  culprit: string;
  /** What rival findings say, by the label of the method that they blame. Only the culprit's is true. */
  findings?: Record<string, string>;
}
