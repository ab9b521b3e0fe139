import { counted } from '../export/phrases';
import type { EngineEvent } from '../protocol/engine-messages';
import type { Investigation } from '../protocol/investigation';
import type { Repair } from '../protocol/repair';
import { showStatus, tell } from './terminal';

const EARLY_SUSPECTS = 3;

/** Follows the engine's events on standard error. Events are snapshots, so each milestone is told only once. */
export function progressReporter(): (event: EngineEvent) => void {
  const told = new Set<string>();
  const tellNew = (milestones: string[]): void => {
    for (const milestone of milestones) {
      if (!told.has(milestone)) tell(milestone);
      told.add(milestone);
    }
  };
  return (event) => {
    if (event.type === 'index-progress') {
      const { phase, done, total } = event.progress;
      showStatus(`Indexing: ${phase}${total > 0 ? ` ${done} of ${total}` : ''}`);
    } else if (event.type === 'attach-progress') {
      tell(event.message);
    } else if (event.type === 'investigation') {
      const stage = event.investigation.stages.find(({ status }) => status === 'running');
      if (!stage || stage.name === 'retrieve' || stage.name === 'rank') return;
      if (told.size === 0) tellNew([firstRanking(event.investigation)]);
      tellNew([`Agents: ${stage.name}`]);
      if (stage.detail) showStatus(stage.detail);
    } else if (event.type === 'repair') {
      tellNew(repairMilestones(event.repair));
    }
  };
}

function firstRanking({ suspects }: Investigation): string {
  const names = suspects.slice(0, EARLY_SUSPECTS).map(({ name }) => name);
  return `First ranking: ${names.join(', ')}. Ctrl+C stops the agents and keeps what they found.`;
}

function repairMilestones({ analysis, baseline, rounds }: Repair): string[] {
  return [
    baseline && `Before any edit the check ${baseline.passed ? 'passes' : 'fails'}.`,
    analysis && `Analysis: ${analysis.problem}`,
    ...rounds.flatMap(({ strategy, team, verdict }, index) => [
      `Round ${index + 1}, ${counted(team.length, 'specialist')}: ${strategy}`,
      ...team.map(({ role, report }) => report && `  ${role}: ${report}`),
      verdict && `  Round ${index + 1} ${verdict.accepted ? 'accepted' : 'rejected'}: ${verdict.reasoning}`,
    ]),
  ].flatMap((milestone) => milestone || []);
}
