import type { JSX } from 'preact';
import { effortSpent } from '../../export/phrases';
import type { Investigation } from '../../protocol/investigation';
import type { AgentsState, PanelState } from '../../protocol/panel-messages';
import { outcomeOf } from '../../weighing/outcome';
import { run } from '../host';
import { AgentsStatus } from '../parts/agents-status';
import { Link } from '../parts/controls';
import { Notice, WorkNotice } from '../parts/notice';
import { activity, activityDetail } from '../wording';

/** How the first run ended, and under it whatever is being done now. */
export function RunStatus({ investigation, state }: { investigation: Investigation; state: PanelState }): JSX.Element {
  const doing = state.starting ? `${state.starting} for another report…` : activity(investigation);
  const detail = !state.starting && activityDetail(investigation);
  return (
    <>
      {!investigation.solution && <Outcome investigation={investigation} />}
      {state.working && (
        <WorkNotice onStop={() => run('stop')}>
          {doing}
          {detail && <span class="own-line">{detail}</span>}
        </WorkNotice>
      )}
    </>
  );
}

function Outcome({ investigation }: { investigation: Investigation }): JSX.Element | null {
  const again = <Link onClick={() => run('rerun')}>Run again</Link>;
  const effort = effortSpent(investigation).replace(/ (?=m?s\.$)/, '\u00a0');
  switch (outcomeOf(investigation)) {
    case 'running':
      return null;
    case 'stopped':
      return (
        <Notice icon={investigation.interruption ? 'error' : 'debug-pause'}>
          {investigation.interruption ?? 'Stopped.'} This is what was found until then. {again}
        </Notice>
      );
    case 'failed':
      return <Notice icon="error">The agents failed, so this ranking is made without them. {again}</Notice>;
    case 'partly-failed':
      return (
        <Notice icon="info">
          Part of the agents’ work failed. {effort} {again}
        </Notice>
      );
    case 'finished':
      return <Notice icon={investigation.agentsUnavailable ? 'dash' : 'check'}>{effort}</Notice>;
  }
}

/** Why the agents did not run. A check of the server since then says more than the run, which may be days old. */
export function AgentsAdvice({ failure, agents }: { failure: string; agents: AgentsState }): JSX.Element {
  if (agents.state !== 'ready' && agents.state !== 'unknown') return <AgentsStatus agents={agents} />;
  return (
    <Notice icon="info">
      {agents.state === 'ready' ? `The agents could not run then. They can use ${agents.model} now.` : failure}{' '}
      <Link onClick={() => run('rerun')}>Run again</Link>
    </Notice>
  );
}
