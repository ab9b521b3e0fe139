import type { JSX } from 'preact';
import type { PullProgress } from '../../protocol/model-status';
import type { AgentsState } from '../../protocol/panel-messages';
import { run, send } from '../host';
import { Link, ProgressBar } from './controls';
import { Notice } from './notice';

export function AgentsStatus({ agents }: { agents: AgentsState }): JSX.Element | null {
  switch (agents.state) {
    case 'unknown':
      return null;
    case 'off':
      return (
        <Notice icon="circle-slash">
          The agents are turned off. <Link onClick={() => run('openSettings')}>Settings</Link>
        </Notice>
      );
    case 'ready':
      return (
        <Notice icon="check">
          <span title={agents.url}>Agents use {agents.model}.</span>{' '}
          <Link onClick={() => run('showModelRecords')}>Its record</Link>
        </Notice>
      );
    case 'pulling':
      return <Pulling name={agents.name} progress={agents.progress} />;
    case 'no-model':
    case 'unreachable':
    case 'refused':
      return (
        <Notice icon="info">
          {agents.message}{' '}
          {agents.state === 'no-model' && agents.pull ? (
            <Link onClick={() => run('pullModel')}>Download {agents.pull}</Link>
          ) : (
            <Link onClick={() => run('doctor')}>Check again</Link>
          )}
        </Notice>
      );
  }
}

function Pulling({ name, progress }: { name: string; progress?: PullProgress }): JSX.Element {
  const gigabytes = (bytes = 0): string => (bytes / 1e9).toFixed(1);
  return (
    <Notice icon="cloud-download">
      <div class="spread">
        <span>Downloading {name}…</span>
        <Link onClick={() => send({ type: 'stop-pull' })}>Cancel</Link>
      </div>
      <ProgressBar label={`Downloading ${name}`} done={progress?.completed} total={progress?.total} />
      {progress?.total ? `${gigabytes(progress.completed)} of ${gigabytes(progress.total)} GB` : progress?.status}
    </Notice>
  );
}
