import { counted, percent } from '../export/phrases';
import { LOW_TRUST, type Hypothesis, type Investigation, type Stage, type Suspect } from '../protocol/investigation';
import type { PanelState } from '../protocol/panel-messages';
import type { Repair } from '../protocol/repair';
import type { IndexProgress } from '../protocol/workspace';

export const STAGE_WORDS: Record<Stage, string> = {
  restructure: 'Rewriting the report',
  retrieve: 'Finding candidates',
  filter: 'Filtering candidates',
  hypothesize: 'Forming hypotheses',
  investigate: 'Testing hypotheses',
  observe: 'Judging the findings',
  rank: 'Ranking',
};

export const INDEX_WORDS: Record<IndexProgress['phase'], string> = {
  finding: 'Finding Java files',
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

export function confidenceOf({ category, confidence }: Hypothesis): string {
  return `${category}, ${percent(confidence)}`;
}

export function activity({ stages }: Investigation): string {
  const running = stages.find(({ status }) => status === 'running');
  return `${running ? STAGE_WORDS[running.name] : 'Working'}…`;
}

/** What a screen reader is told. It changes with the stage and not with every step of progress. */
export function announcement({ investigation, working, index, fix }: PanelState): string {
  if (fix && !working) return fix.applied ? 'The patch is applied.' : FIX_WORDS[fix.repair.status];
  if (investigation) {
    const first = investigation.suspects[0];
    const found = `${counted(investigation.suspects.length, 'suspect')}${first ? `, first ${first.name}` : ''}.`;
    if (working) return `${found} ${activity(investigation)}`;
    return `${investigation.status === 'stopped' ? 'Stopped' : 'Finished'} with ${found}`;
  }
  if (index.state === 'indexing') return 'Indexing the workspace.';
  return working ? 'Finding suspects.' : index.state === 'ready' ? 'The index is ready.' : '';
}

/** A method's name in two parts, with Java's `<init>` and `<clinit>` in words. */
export function splitName(name: string): { owner: string; member: string } {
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
 * A row's one line on why. A hypothesis rated low says why the method is innocent, and an untrusted model's did not put
 * it on the list, so for both the ranking's reasons stand instead.
 */
export function whyListed({ hypothesis, reasons }: Suspect, trust = 0): string {
  return hypothesis && hypothesis.category !== 'low' && trust >= LOW_TRUST ? hypothesis.text : reasons.join(' · ');
}
