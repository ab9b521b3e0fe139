/** What a user hands in beside a report. The engine turns each into attachments, or into a warning that says why not. */
export type AttachmentRequest = TestRequest | CoverageRequest | SinceRequest | KeptRequest;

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

/** Without one, a version that the report says worked is used if a tag fits it. */
export interface SinceRequest {
  kind: 'since';
  /** The last good version: anything that names a commit to git. Null asks for none, whatever the report says. */
  revision: string | null;
}

/** An earlier investigation's attachment as it is, so that running a report again runs no build again. */
export interface KeptRequest {
  kind: 'kept';
  attachment: Attachment;
  /** What stood in for the report then. */
  report?: string;
}

/** A tag or a commit, for the user to choose. */
export interface Revision {
  kind: 'tag' | 'commit';
  name: string;
  /** `2024-05-31` */
  date: string;
  subject: string;
}

/**
 * What is known of a bug beside its report, in the form that ranking needs, so that steering and reopening need no
 * file and no build. Readers pass over kinds that they do not know.
 */
export type Attachment = FailingTest | Coverage | Changes | Pause;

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

/** How the code differs from the last good version. */
export interface Changes {
  kind: 'changes';
  /** As the user gave it, or the tag that fits the report. */
  since: string;
  isFromReport?: boolean;
  places: ChangedPlace[];
  edits: Edit[];
}

export interface ChangedPlace {
  id: string;
  isNew?: boolean;
  /** Its own code is the same, and this changed: `the field LIMIT`, `the import of Date`, `the declaration of Cart`. */
  through?: string;
  /** How many tokens were added or removed. */
  size: number;
  /** From the place's first line. */
  offsets: number[];
  /** The first of the lines that went and came, each after `-` or `+`. */
  diff?: string;
  /** The index in `edits` of the one that changed it. */
  edit: number;
}

/** One step in a file's past. `unknown` is all the way from the last good version, where no commit could be told. */
export interface Edit {
  by: { hash: string; subject: string } | 'uncommitted' | 'unknown';
  /** Git's hashes of the two texts. Without `before` the file is new; without `after` it is as in the workspace. */
  before?: string;
  after?: string;
}

/** `before` is empty for a new file. Without `after`, the other side is the file in the workspace. */
export interface EditTexts {
  before: string;
  after?: string;
}

/** The variables of a paused program. They arrive as part of the report's text, whose stack stays in the report. */
export interface Pause {
  kind: 'pause';
  /** Innermost first. */
  frames: FrameVariables[];
  origins: ValueOrigin[];
}

export interface FrameVariables {
  /** `Cart.total`. */
  name: string;
  line: number;
  /** A field is named by its way: `this.store`. What a call has just returned is named `find()`. */
  variables: Variable[];
}

export interface Variable {
  name: string;
  value: string;
}

/** A place that a value in use at the pause came from. */
export interface ValueOrigin extends Variable {
  id: string;
  how: 'returned' | 'wrote' | 'assigned';
  /** The statement that assigned or wrote it, counted from the place's first line. */
  offset?: number;
  /** The frame that has the variable, and how many frames of the workspace lie above that one. */
  frame: string;
  depth: number;
  /** How many places the value may have come from, this one included. */
  among: number;
}

/** A frame's variables as a report has them. */
export function variablesNote({ name, line, variables }: FrameVariables): string {
  return [`Variables in ${name}, line ${line}:`, ...variables.map((each) => `  ${each.name} = ${each.value}`)].join(
    '\n',
  );
}

/** What changed a place since the last good version, if anything did. */
export function editOf(attachments: readonly Attachment[] | undefined, id: string): Edit | undefined {
  const changes = attachmentOf(attachments, 'changes');
  const place = changes?.places.find((place) => place.id === id);
  return place && changes?.edits[place.edit];
}

/** `a1b2c3d “Round half up”`, or nothing if the commit is unknown. */
export function editWords({ by }: Edit): string | undefined {
  if (typeof by === 'object') return `${by.hash.slice(0, 7)} “${by.subject}”`;
  return by === 'uncommitted' ? 'not yet committed' : undefined;
}

/** `changed since v2.3 (a1b2c3d “Round half up”)`. */
export function changeWords({ isNew, through, edit }: ChangedPlace, { since, edits }: Changes): string {
  const what = through ? `${through} changed` : isNew ? 'is new' : 'changed';
  const by = editWords(edits[edit]!);
  return `${what} since ${since}${by ? ` (${by})` : ''}`;
}

export function attachmentOf<Kind extends Attachment['kind']>(
  attachments: readonly Attachment[] | undefined,
  kind: Kind,
): Extract<Attachment, { kind: Kind }> | undefined {
  return attachments?.find((attachment): attachment is Extract<Attachment, { kind: Kind }> => attachment.kind === kind);
}
