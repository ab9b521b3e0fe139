import { counted } from '../export/phrases';
import { inquiryWords } from '../export/standing';
import {
  type Investigation,
  LOW_TRUST,
  type RunOutcome,
  STAGE_WORDS,
  type Suspect,
  type Test,
  type TestRequest,
} from '../protocol/investigation';
import type { Method } from '../protocol/method';
import type { HistoryEntry, PanelState } from '../protocol/panel-messages';
import type { Repair } from '../protocol/repair';
import type { IndexProgress } from '../protocol/workspace';
import { testOf } from '../weighing/conclusion';
import { outcomeOf } from '../weighing/outcome';

const OUTCOME_WORDS: Record<RunOutcome, string> = {
  running: 'Running',
  finished: 'Finished',
  stopped: 'Stopped',
  'partly-failed': 'Partly failed',
  failed: 'Agents failed',
};

const REQUEST_WORDS: Record<TestRequest['status'], string> = {
  waiting: 'waits for the agents',
  running: 'starting',
  stopped: 'stopped',
  failed: 'failed to start',
};

const KINDS_OF_CODE: readonly string[] = ['method', 'constructor', 'initializer', 'field'];

export const INDEX_WORDS: Record<IndexProgress['phase'], string> = {
  finding: 'Finding source files',
  parsing: 'Reading files',
  resolving: 'Resolving calls',
  storing: 'Saving the index',
};

export const FIX_WORDS: Record<Repair['status'], string> = {
  running: 'The team is working on a fix…',
  verified: 'Verified.',
  unverified: 'Not verified. Read the patch before you apply it.',
  failed: 'No fix was found.',
  stopped: 'Stopped before a fix was found.',
};

/** What the agents are doing, and how much the user has asked of them after it. */
export function activity({ stages, inquiries, requests = [] }: Investigation): string {
  const test =
    requests.find(({ status }) => status === 'running')?.steering ??
    inquiries.flatMap((inquiry) => (inquiry.status === 'running' && testOf(inquiry)) || [])[0];
  const stage = stages.find(({ status }) => status === 'running');
  const ownWork = test && (test.kind === 'hypothesis' ? 'Testing your hypothesis' : 'Digging deeper');
  const waiting = requests.filter(({ status }) => status === 'waiting').length;
  return `${ownWork ?? (stage && STAGE_WORDS[stage.name]) ?? 'Working'}…${waiting > 0 ? ` Then ${waiting} of yours.` : ''}`;
}

/** How far the work has come, or that the model is taking its quiz first. */
export function activityDetail({ stages, inquiries }: Investigation): string | undefined {
  const isRunning = ({ status }: { status?: string }): boolean => status === 'running';
  return stages.find(isRunning)?.detail ?? inquiries.findLast(isRunning)?.progress;
}

export function requestTitle(test: Test, { candidates, discovered }: Investigation): string {
  if (test.kind === 'hypothesis') return test.text;
  const method = [...candidates, ...discovered].find(({ id }) => id === test.methodId);
  return `Dig deeper from ${method?.name ?? test.methodId.slice(test.methodId.lastIndexOf('#') + 1)}`;
}

export function requestWords({ steering, status }: TestRequest): string {
  return `${steering.kind === 'hypothesis' ? 'untested, ' : ''}${REQUEST_WORDS[status]}`;
}

/** A line for each test that the user asked for from this method. */
export function testsFrom(methodId: string, { inquiries, requests = [], ruledOut }: Investigation): string[] {
  const line = ({ kind }: Test, words: string): string =>
    `${kind === 'hypothesis' ? 'Your hypothesis' : 'Dig deeper'}: ${words}`;
  return [
    ...inquiries.flatMap((inquiry) => {
      const test = testOf(inquiry);
      return test && inquiry.start.id === methodId ? line(test, inquiryWords(inquiry, ruledOut)) : [];
    }),
    ...requests.flatMap((request) =>
      request.steering.methodId === methodId ? line(request.steering, requestWords(request)) : [],
    ),
  ];
}

export function historyLine({ createdAt, outcome, fix, topSuspect, solution }: HistoryEntry): string {
  const fixWords = fix === 'running' ? 'Fixing…' : (fix === 'verified' || fix === 'unverified') && 'Has a patch';
  const state = solution ? 'Solved' : outcome !== 'finished' && OUTCOME_WORDS[outcome];
  return [when(createdAt), state, fixWords, solution ?? topSuspect].filter(Boolean).join(' · ');
}

/** What a screen reader is told. It changes with the stage and not with every step of progress. */
export function announcement({ investigation, working, index, fix }: PanelState): string {
  if (fix && !working) return fix.applied !== 'no' ? 'The patch is applied.' : FIX_WORDS[fix.repair.status];
  if (investigation?.solution) return `Solved. The fault was in ${investigation.solution.name}.`;
  if (investigation) {
    const first = investigation.suspects[0];
    const found = `${counted(investigation.suspects.length, 'suspect')}${first ? `, first ${first.name}` : ''}.`;
    if (working) return `${found} ${activity(investigation)}`;
    return `${OUTCOME_WORDS[outcomeOf(investigation)]}, with ${found}${investigation.question ? ' The agents have a question.' : ''}`;
  }
  if (index.state === 'indexing') return 'Indexing the workspace.';
  return working ? 'Finding suspects.' : index.state === 'ready' ? 'The index is ready.' : '';
}

/** A place's name in two parts, with Java's `<init>` and `<clinit>` in words. A resource's owner is its file. */
export function splitName({ name, kind = 'method', file }: Method): { owner: string; member: string } {
  if (!KINDS_OF_CODE.includes(kind)) {
    const owner = splitPath(file).name;
    const stem = owner.slice(0, owner.lastIndexOf('.') + 1);
    return { owner, member: name.startsWith(stem) ? name.slice(stem.length) : name };
  }
  const cut = name.lastIndexOf('.');
  const [owner, member] = [name.slice(0, Math.max(0, cut)), name.slice(cut + 1)];
  if (member === '<init>') return { owner, member: `new ${owner.slice(owner.lastIndexOf('.') + 1)}` };
  return { owner, member: member === '<clinit>' ? 'static initializer' : member };
}

export function splitPath(file: string): { folder: string; name: string } {
  const cut = file.lastIndexOf('/');
  return { folder: file.slice(0, Math.max(0, cut)), name: file.slice(cut + 1) };
}

/** The time for today, and the date for any other day. */
export function when(isoTime: string, now = new Date()): string {
  const time = new Date(isoTime);
  if (time.toDateString() === now.toDateString()) return time.toLocaleTimeString([], { timeStyle: 'short' });
  const year = time.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return time.toLocaleDateString([], { day: 'numeric', month: 'short', year });
}

/**
 * A row's one line on why. A hypothesis that was rated low, refuted or called sound did not put the method on the list,
 * and nor did an untrusted model's, so for these the ranking's reasons stand instead.
 */
export function whyListed({ hypothesis, reasons }: Suspect, trust = 0): string {
  const isCleared = hypothesis?.standing === 'refuted' || hypothesis?.verdict?.role === 'sound';
  const isUpheld = hypothesis && hypothesis.category !== 'low' && !isCleared;
  return isUpheld && trust >= LOW_TRUST ? hypothesis.text : reasons.join(' · ');
}
