import type { Slot } from './attachment-slots';
import type { AttachmentRequest } from './attachments';
import type { Investigation, RunOutcome, Steering } from './investigation';
import type { Method } from './method';
import type { ModelStatus, PullProgress } from './model-status';
import type { MovedLines } from './places';
import type { Repair } from './repair';
import type { IndexProgress, IndexSummary } from './workspace';

/** The commands that the panel may run, without their `culprit.` prefix. */
export const PANEL_COMMANDS = [
  'newInvestigation',
  'locate',
  'locateFromClipboard',
  'locateFromFile',
  'locateFromIssue',
  'attachTest',
  'attachCoverage',
  'attachPassingCoverage',
  'attachSince',
  'showChange',
  'stop',
  'reopen',
  'rerun',
  'copyMarkdown',
  'deleteInvestigation',
  'markSolution',
  'takeBackSolution',
  'setBreakpoints',
  'removeBreakpoints',
  'endChain',
  'proposeFix',
  'showPatch',
  'applyPatch',
  'discardFix',
  'index',
  'doctor',
  'pullModel',
  'showModelRecords',
  'openSettings',
  'showLog',
] as const;
export type PanelCommand = (typeof PANEL_COMMANDS)[number];

export type IndexState =
  | { state: 'idle' | 'no-folder' | 'stopped' }
  | { state: 'indexing'; progress?: IndexProgress }
  | { state: 'ready'; summary: IndexSummary }
  | { state: 'failed'; message: string };

export type AgentsState =
  { state: 'unknown' | 'off' } | { state: 'pulling'; name: string; progress?: PullProgress } | ModelStatus;

export interface Problem {
  /** Names the cause and the next step. */
  message: string;
  remedy?: { label: string; command: PanelCommand };
}

export interface HistoryEntry {
  id: string;
  title: string;
  createdAt: string;
  topSuspect?: string;
  /** The name of the place that the user found to be at fault. */
  solution?: string;
  outcome: RunOutcome;
  fix?: Repair['status'];
}

export interface Fix {
  /** The method or the file that is being fixed. */
  subject: string;
  /** A check command is set, but the workspace is not trusted. */
  isCheckBlocked: boolean;
  repair: Repair;
  /** What the patch's files hold: `unsaved` while it is applied in an editor only. */
  applied: 'no' | 'unsaved' | 'saved';
}

/** All that the panel draws. Absence is null, because an undefined value would not survive the trip. */
export interface PanelState {
  index: IndexState;
  agents: AgentsState;
  /** A report is being located or steered. */
  working: boolean;
  /** What is being done for a report that has no ranking yet. The open investigation stays until it has one. */
  starting: string | null;
  /** What goes with the report in the box. */
  attached: AttachmentRequest[];
  investigation: Investigation | null;
  /** The suspect whose chain is being stepped through, and the step, counted from 0. */
  activeStep: { methodId: string; index: number } | null;
  /** The suspect along whose chain Culprit has set breakpoints. */
  breakpointsOn: string | null;
  /** Where edits have taken the investigation's lines. The investigation itself keeps those it was made with. */
  movedLines: MovedLines;
  /** The open investigation's. With none open, one that was asked for without an investigation. */
  fix: Fix | null;
  history: HistoryEntry[];
  /** One line for each saved investigation that could not be read. */
  unreadableHistory: string[];
  problem: Problem | null;
}

/** From the extension to the panel. */
export type PanelUpdate =
  | { type: 'state'; changes: Partial<PanelState> }
  /** With a `draft`, that is put in the box. */
  | { type: 'focus-report'; draft?: string }
  /** A draft is safe in an investigation, and can leave the box. */
  | { type: 'draft-taken'; draft: string }
  | { type: 'reveal-suspect'; methodId: string };

/** From the panel to the extension. */
export type PanelIntent =
  | { type: 'loaded' }
  /** The subject is what the command takes: a report, an address, or the id of a suspect or an investigation. */
  | { type: 'command'; command: PanelCommand; subject?: string }
  | { type: 'steer'; steering: Steering }
  | { type: 'edit-report' }
  | { type: 'answer'; text: string }
  | { type: 'detach'; slot: Slot }
  | { type: 'withdraw'; requestId: string }
  | { type: 'open-suspect'; methodId: string }
  | { type: 'open-step'; methodId: string; index: number }
  | { type: 'open-line'; method: Method; line: number }
  | { type: 'open-file'; file: string }
  | { type: 'open-folder' }
  | { type: 'show-change'; file: string }
  | { type: 'stop-fix' }
  | { type: 'stop-pull' }
  | { type: 'dismiss-problem' };
