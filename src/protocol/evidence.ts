import type { Method } from './method';

/** `trace` has a stack frame, `code` names program elements, `prose` has neither. */
export type ReportKind = 'trace' | 'code' | 'prose';

export interface MethodAtLine extends Method {
  line: number;
}

/** What was understood from a report, as the user is shown it. */
export interface EvidenceSummary {
  kind: ReportKind;
  /** The workspace frames in printed order, repeats kept. */
  frames: MethodAtLine[];
  /** Root cause first. */
  exceptions: { type: string; message?: string }[];
  /** Methods that the report names or links to. */
  mentions: MethodAtLine[];
  /** Text in the report that a method logs or throws. */
  messages: (MethodAtLine & { text: string })[];
}
