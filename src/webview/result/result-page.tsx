import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { caveat, furtherWarnings } from '../../export/phrases';
import type { Investigation } from '../../protocol/investigation';
import type { PanelState } from '../../protocol/panel-messages';
import { AttachedList, AttachLinks } from '../attachments/attached-list';
import { send } from '../host';
import { Link } from '../parts/controls';
import { IndexStatus } from '../parts/index-status';
import { Notice } from '../parts/notice';
import { EvidenceSection } from './evidence-section';
import { HypothesesSection } from './hypotheses-section';
import { QuestionForm } from './question-form';
import { RuledOutSection } from './ruled-out-section';
import { RunSection } from './run-section';
import { AgentsAdvice, RunStatus } from './run-status';
import { SolutionNotice } from './solution-notice';
import type { Reveal } from './suspect-list';
import { SuspectsSection } from './suspects-section';

interface ResultPageProps {
  state: PanelState;
  investigation: Investigation;
  reveal?: Reveal;
  children: ComponentChildren;
}

export function ResultPage({ state, investigation, reveal, children }: ResultPageProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  const { title, match, agentsUnavailable, question, solution } = investigation;
  // A cause that stands at the top as a problem is not given again.
  const warnings = furtherWarnings(investigation)
    .filter((warning) => warning !== agentsUnavailable)
    .map((warning) => warning.replace(state.problem?.message ?? '', ''))
    .filter(Boolean);
  const isEmpty = investigation.suspects.length === 0;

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
        {solution && <SolutionNotice solution={solution} />}
        <RunStatus investigation={investigation} state={state} />
        {state.index.state !== 'ready' && <IndexStatus index={state.index} />}
        {(match !== 'good' || isEmpty) && !solution && (
          <Notice icon="warning">
            {caveat(investigation)}{' '}
            <Link onClick={() => send({ type: 'edit-report' })}>Add a stack trace or a class name</Link>
          </Notice>
        )}
        {agentsUnavailable && !solution && state.problem?.message !== agentsUnavailable && (
          <AgentsAdvice failure={agentsUnavailable} agents={state.agents} />
        )}
        {warnings.slice(0, 1).map((warning) => (
          <Notice key={warning} icon="warning">
            {warning} {warnings.length > 1 && `(${warnings.length - 1} more under Run details)`}
          </Notice>
        ))}
        <AttachedList
          requests={investigation.asked?.attach ?? []}
          attachments={investigation.attachments ?? []}
          isRun
        />
        {!solution && <AttachLinks />}
        {question && !solution && (
          <QuestionForm investigationId={investigation.id} question={question} isStarting={state.starting !== null} />
        )}
      </div>
      {children}
      {!isEmpty && <SuspectsSection state={state} investigation={investigation} reveal={reveal} />}
      <RuledOutSection investigation={investigation} />
      <HypothesesSection investigation={investigation} problem={state.problem} />
      <EvidenceSection investigation={investigation} />
      <RunSection investigation={investigation} warnings={warnings.slice(1)} />
    </>
  );
}
