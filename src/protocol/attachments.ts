/** What a user hands in beside a report. The engine turns each into attachments, or into a warning that says why not. */
export type AttachmentRequest = TestRequest | CoverageRequest;

/** Runs the user's code, so whoever sends it has the user's consent. */
export interface TestRequest {
  kind: 'test';
  /** `Class#method` with or without the package, or a test method's id. */
  test: string;
  /** For each run of the build tool. */
  timeoutSeconds?: number;
}

/** Absolute paths of JaCoCo XML reports. Each counts as one run. */
export interface CoverageRequest {
  kind: 'coverage';
  failing: string[];
  passing: string[];
}

/**
 * What is known of a bug beside its report, in the form that ranking needs, so that steering and reopening need no
 * file and no build. Readers pass over kinds that they do not know.
 */
export type Attachment = FailingTest | Coverage;

export interface FailingTest {
  kind: 'failing-test';
  /** `Class#method`, without the package. */
  name: string;
  methodId: string;
  /** The exception and its stack. */
  failure: string;
  /** Runs this test alone, from the workspace folder. Propose a fix offers it as its check. */
  command: string;
}

export interface Coverage {
  kind: 'coverage';
  failingRuns: number;
  passingRuns: number;
  /** Those that a failing run reached. */
  places: CoveredPlace[];
  /** The files that the coverage speaks of. Absent when it speaks of all compiled code. */
  measuredFiles?: string[];
}

export interface CoveredPlace {
  id: string;
  lines: CoveredLine[];
}

/**
 * The offset counts from the place's first line, so that edits elsewhere in the file do not move it. The last two are
 * known only of a test that Culprit ran. `sameWay` counts the passing runs that took the rarest of the failing run's
 * branches there. `step` is 0 if the line ran only before the last assertion that held, 1 if it also ran after it, and
 * 2 if it ran after it in a new way.
 */
export type CoveredLine = [offset: number, failingRuns: number, passingRuns: number, sameWay?: number, step?: number];

export function attachmentOf<Kind extends Attachment['kind']>(
  attachments: readonly Attachment[] | undefined,
  kind: Kind,
): Extract<Attachment, { kind: Kind }> | undefined {
  return attachments?.find((attachment): attachment is Extract<Attachment, { kind: Kind }> => attachment.kind === kind);
}
