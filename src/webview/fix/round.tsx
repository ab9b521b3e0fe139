import type { JSX } from 'preact';
import type { CheckRun, RepairRound, Specialist } from '../../protocol/repair';
import { Notice } from '../parts/notice';
import { Disclosure } from '../parts/section';

const STATUS_ICONS: Record<Specialist['status'] | 'stopped', string> = {
  waiting: 'circle',
  working: 'loading',
  done: 'person',
  failed: 'warning',
  stopped: 'debug-pause',
};

export function Round({
  number,
  round: { strategy, team, check, verdict },
  isOver,
}: {
  number: number;
  round: RepairRound;
  /** The fix has ended, so nobody works or waits any more. */
  isOver: boolean;
}): JSX.Element {
  const shown = (status: Specialist['status']): keyof typeof STATUS_ICONS =>
    isOver && (status === 'working' || status === 'waiting') ? 'stopped' : status;
  return (
    <div class="stack">
      <div>
        <h3>Round {number}</h3>
        <p>{strategy}</p>
      </div>
      <ol class="spaced" aria-label={`Team of round ${number}`}>
        {team.map(({ role, task, status, report }, index) => (
          <li key={index}>
            <Notice icon={STATUS_ICONS[shown(status)]}>
              <span class="strong">{role}</span> {status !== 'done' && `(${shown(status)})`}
              <p>{task}</p>
              {report && <p class="strong">{report}</p>}
            </Notice>
          </li>
        ))}
      </ol>
      {check && <CheckOutput name="The check" check={check} />}
      {verdict && (
        <Notice icon={verdict.accepted ? 'check' : 'close'}>
          <span class="strong">{verdict.accepted ? 'Accepted.' : 'Rejected.'}</span> {verdict.reasoning}
        </Notice>
      )}
    </div>
  );
}

export function CheckOutput({
  name,
  check: { passed, timedOut, output },
}: {
  name: string;
  check: CheckRun;
}): JSX.Element {
  const outcome = timedOut ? 'ran out of time' : passed ? 'passed' : 'failed';
  return <Disclosure label={`${name} ${outcome}`}>{output || 'It printed nothing.'}</Disclosure>;
}
