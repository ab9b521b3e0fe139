import type { AttachmentRequest, Edit, EditTexts, Revision } from './attachments';
import type { ErrorKind } from './errors';
import type { Investigation, Steering } from './investigation';
import type { ClassName, Method } from './method';
import type { ModelRecord } from './model-record';
import type { Diagnosis, ModelStatus, PullProgress } from './model-status';
import type { FoundPlace, RecordedPlace } from './places';
import type { Repair, RepairRequest } from './repair';
import type { LocateSettings, ModelSettings } from './settings';
import type { IndexProgress, IndexSummary, WorkspaceRoot } from './workspace';

export interface WorkspaceOptions {
  roots: WorkspaceRoot[];
  /** Defaults to the user's cache folder. */
  cacheDirectory?: string;
  /** Patterns in `.gitignore` syntax. */
  excludes?: string[];
  /** Whether `git` may be run in the workspace. Defaults to true. */
  useHistory?: boolean;
}

/**
 * The JSON-RPC requests that the engine's process answers, each with one parameter object.
 * A cancelled `locate`, `steer` or `repair` still answers, with what it had found and the status `stopped`.
 */
export interface EngineRequests {
  /** Must come first. Cheap: nothing is indexed until a request needs it. */
  open: { params: WorkspaceOptions; result: null };
  /** Brings the index in step with the files. `files` limits the look to those that are known to have changed. */
  index: { params: { files?: string[] }; result: IndexSummary };
  /** An unsaved editor's text, or null once the file on disk counts again. Takes effect at the next request. */
  setBuffer: { params: { file: string; text: string | null }; result: null };
  /** The report may be empty if a test or coverage is attached. A cancel before the first ranking gives an error. */
  locate: {
    params: { id: string; report: string; attach?: AttachmentRequest[]; settings: LocateSettings };
    result: Investigation;
  };
  steer: {
    params: { investigation: Investigation; steering: Steering; settings: LocateSettings };
    result: Investigation;
  };
  repair: { params: { id: string; request: RepairRequest }; result: Repair };
  methodAt: { params: { file: string; line: number }; result: Method | null };
  /** The class, with its package, in which each of these lines lies. */
  classesAt: { params: { lines: { file: string; line: number }[] }; result: (ClassName | null)[] };
  /** The test methods of a file, or of the workspace. */
  tests: { params: { file?: string }; result: Method[] };
  /** Where each of these methods and its lines are now, or null. */
  findPlaces: { params: { places: RecordedPlace[] }; result: (FoundPlace | null)[] };
  /** Tags, then recent commits, each newest first. Fails with the cause if there are none. */
  revisions: { params: Record<string, never>; result: Revision[] };
  /** The two sides of the diff that changed a place in `file`. */
  editTexts: { params: { file: string; edit: Edit }; result: EditTexts };
  /** Enters the investigation's `solution` in the records of its models. Without one, it takes the entry back. */
  recordSolution: { params: { investigation: Investigation }; result: null };
  modelRecords: { params: Record<string, never>; result: ModelRecord[] };
  /** The model takes the quiz again at its next run. */
  resetModelRecord: { params: { id: string }; result: null };
  modelStatus: { params: ModelSettings; result: ModelStatus };
  diagnose: { params: ModelSettings; result: Diagnosis };
  pullModel: { params: { settings: ModelSettings; name: string }; result: null };
}

/** Sent as the one parameter of the JSON-RPC notification `event`. */
export type EngineEvent =
  | { type: 'index-progress'; progress: IndexProgress }
  | { type: 'indexed'; summary: IndexSummary }
  | { type: 'attach-progress'; id: string; message: string }
  | { type: 'investigation'; investigation: Investigation }
  | { type: 'repair'; id: string; repair: Repair }
  | { type: 'pull-progress'; progress: PullProgress };

/** The `data` of a JSON-RPC error. Without a `kind` the failure is a fault in Culprit itself. */
export interface EngineErrorData {
  kind?: ErrorKind;
  stack?: string;
}
