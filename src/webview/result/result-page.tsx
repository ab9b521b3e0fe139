import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { caveat, effortSpent } from '../../export/phrases';
import type { Investigation } from '../../protocol/investigation';
import type { AgentsState, PanelState } from '../../protocol/panel-messages';
import { run } from '../host';
import { AgentsStatus } from '../parts/agents-status';
import { Link } from '../parts/controls';
import { IndexStatus } from '../parts/index-status';
import { Notice } from '../parts/notice';
import { activity } from '../wording';
import { EvidenceSection } from './evidence-section';
import { HypothesesSection } from './hypotheses-section';
import { RuledOutSection } from './ruled-out-section';
import { RunSection } from './run-section';
import type { Reveal } from './suspect-list';
import { SuspectsSection } from './suspects-section';

interface ResultPageProps {
  state: PanelState;
  investigation: Investigation;
  reveal?: Reveal;
  onEditReport(report: string): void;
  children: ComponentChildren;
}

export function ResultPage({ state, investigation, reveal, onEditReport, children }: ResultPageProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const { title, match, report, agentsUnavailable } = investigation;
  const warnings = investigation.warnings.filter((warning) => warning !== agentsUnavailable);
  const isEmpty = investigation.suspects.length === 0;
  // The ranker's own warning says why nothing matched, and need not be said twice.
  const emptyBecause = match === 'none' ? warnings.shift() : undefined;

  // The form that had the focus is gone; the keyboard goes on from here.
  useEffect(() => {
    if (document.hasFocus()) heading.current?.focus();
  }, []);

  return (
    <>
      <div class="top">
        <h1 class="clamp" ref={heading} tabIndex={-1} title={title}>
          {title}
        </h1>
        <RunStatus investigation={investigation} state={state} />
        {state.index.state !== 'ready' && <IndexStatus index={state.index} />}
        {(match !== 'good' || isEmpty) && (
          <Notice icon="warning">
            {emptyBecause ?? caveat(investigation)}{' '}
            <Link onClick={() => onEditReport(report)}>Add a stack trace or a class name</Link>
          </Notice>
        )}
        <AgentsAdvice investigation={investigation} agents={state.agents} />
        {warnings.slice(0, 1).map((warning) => (
          <Notice key={warning} icon="warning">
            {warning} {warnings.length > 1 && `(${warnings.length - 1} more under Run details)`}
          </Notice>
        ))}
      </div>
      {children}
      {!isEmpty && <SuspectsSection state={state} investigation={investigation} reveal={reveal} />}
      <RuledOutSection investigation={investigation} />
      <HypothesesSection investigation={investigation} queued={state.queued} />
      <EvidenceSection investigation={investigation} onEditReport={() => onEditReport(report)} />
      <RunSection investigation={investigation} />
    </>
  );
}

function RunStatus({ investigation, state }: { investigation: Investigation; state: PanelState }): JSX.Element {
  if (state.working) {
    const waiting = state.queued.filter(({ kind }) => kind === 'dig-deeper' || kind === 'hypothesis').length;
    return (
      <Notice icon="loading">
        <div class="spread">
          <span>
            {activity(investigation)} {waiting > 0 && `Then ${waiting} of yours.`}
          </span>
          <Link title="Stop, and keep what was found" onClick={() => run('stop')}>
            Stop
          </Link>
        </div>
      </Notice>
    );
  }
  if (investigation.status === 'stopped') {
    return (
      <Notice icon="debug-pause">
        Stopped. This is what was found until then. <Link onClick={() => run('rerun')}>Run again</Link>
      </Notice>
    );
  }
  return <Notice icon="check">{effortSpent(investigation)}</Notice>;
}

/** The server's present state says more than what the run saw, which may be days old. */
function AgentsAdvice({
  investigation,
  agents,
}: {
  investigation: Investigation;
  agents: AgentsState;
}): JSX.Element | null {
  if (!investigation.agentsUnavailable) return null;
  if (agents.state === 'unreachable') {
    return (
      <Notice icon="info">
        No model server answers. Start Ollama to get the agents.{' '}
        <Link title={agents.message} onClick={() => run('doctor')}>
          Details
        </Link>
      </Notice>
    );
  }
  if (agents.state !== 'ready' && agents.state !== 'unknown') return <AgentsStatus agents={agents} />;
  return (
    <Notice icon="info">
      {agents.state === 'ready' ? `The agents can use ${agents.model} now.` : investigation.agentsUnavailable}{' '}
      <Link onClick={() => run('rerun')}>Run again</Link>
    </Notice>
  );
}
