import type { Method } from './method';

/** `trace` has a stack frame, `code` names program elements, `prose` has neither. */
export type ReportKind = 'trace' | 'code' | 'prose';

export interface MethodAtLine extends Method {
  line: number;
}

/** A place that the report points to through one of the application's own names. */
export interface PartSummary extends MethodAtLine {
  kind: 'request' | 'refusal' | 'message' | 'setting' | 'bean' | 'SQL' | 'file';
  /** As the report has it: `POST /orders/42/cancel`, `shop.page-size`. */
  text: string;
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
  /** Absent where the report names none. */
  parts?: PartSummary[];
}
