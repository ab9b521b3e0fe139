import { attachmentOf } from '../protocol/attachments';
import type { EvidenceSummary, PartSummary } from '../protocol/evidence';
import type { Investigation } from '../protocol/investigation';
import { MATCH_WARNINGS } from '../protocol/match-warnings';

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(share * 100)}%`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.round(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

/** What a reader must know before trusting the list, if anything. */
export function caveat({ match, status, suspects }: Investigation): string | undefined {
  if (suspects.length === 0) return 'Nothing in this workspace matches the report.';
  if (match === 'none') return 'Nothing in this workspace matches the report, so these are only guesses.';
  if (match === 'weak') return 'The report matches the code only weakly, so treat these as leads.';
  return status === 'finished' ? undefined : 'The agents did not finish. This is what was found until then.';
}

/** Which version the code was compared with, and why. */
export function comparison({ attachments }: Pick<Investigation, 'attachments'>): string | undefined {
  const changes = attachmentOf(attachments, 'changes');
  if (!changes) return undefined;
  const origin = changes.isFromReport ? ', which the report says worked' : '';
  return `${counted(changes.places.length, 'place')} affected by changes since ${changes.since}${origin}.`;
}

/** The warnings that the caveat does not already give. */
export function furtherWarnings({ match, warnings }: Investigation): string[] {
  return warnings.filter((warning) => !MATCH_WARNINGS[match].includes(warning));
}

/** How the result came about and what it cost. */
export function effortSpent({ model, usage, milliseconds }: Investigation): string {
  if (!model || usage.calls === 0) return `Ranked without a model in ${duration(milliseconds)}.`;
  const tokens = `${counted(usage.promptTokens, 'prompt token')} and ${counted(usage.outputTokens, 'output token')}`;
  return `${model.name} took ${counted(usage.calls, 'call')}, ${tokens}, in ${duration(milliseconds)}.`;
}

export function partWords({ kind, text }: PartSummary): string {
  return `${kind} ${text}`;
}

/** The application's parts that were recognized in the report, each once. */
export function partsUnderstood({ parts = [] }: EvidenceSummary): string | undefined {
  return parts.length > 0 ? `From the report: ${[...new Set(parts.map(partWords))].join('; ')}` : undefined;
}
