import type { JSX } from 'preact';
import { hypothesisWords, verdictWords } from '../../export/standing';
import { editOf, editWords } from '../../protocol/attachments';
import { viaPhrase } from '../../protocol/edge-kinds';
import type { Suspect } from '../../protocol/investigation';
import type { PanelState } from '../../protocol/panel-messages';
import { inquiryBlaming } from '../../weighing/rank';
import { run, send } from '../host';
import { IconButton, Link, ToolButton } from '../parts/controls';
import { MethodLink, SuspectLines } from '../parts/names';
import { Notice } from '../parts/notice';
import { Disclosure } from '../parts/section';
import { testsFrom } from '../wording';
import { ExploredTree } from './explored-tree';

export function SuspectDetails({ suspect, state }: { suspect: Suspect; state: PanelState }): JSX.Element {
  const { id: methodId, hypothesis, reasons, chain = [] } = suspect;
  const { investigation } = state;
  const blaming = investigation && inquiryBlaming(methodId, investigation);
  const edit = editOf(investigation?.attachments, methodId);
  return (
    <div class="details">
      <p class="ellipsis from-start dim" title={suspect.file}>
        <bdi>{suspect.file}</bdi>
      </p>
      {hypothesis && (
        <div>
          <h3>
            Hypothesis <span class="dim">{hypothesisWords({ ...hypothesis, verdict: undefined })}</span>
          </h3>
          <p>{hypothesis.text}</p>
          <SuspectLines method={suspect} lines={hypothesis.suspectLines} />
        </div>
      )}
      {hypothesis?.verdict && (
        <div>
          <h3>The observer {verdictWords(hypothesis.verdict)}</h3>
          <p>{hypothesis.verdict.reasoning}</p>
        </div>
      )}
      {reasons.length > 0 && (
        <ul class="reasons" aria-label="Reasons">
          {reasons.map((reason) => (
            <li key={reason}>{reason}</li>
          ))}
        </ul>
      )}
      {!hypothesis?.suspectLines.length && <SuspectLines method={suspect} lines={suspect.lines ?? []} />}
      {edit && (
        <Notice icon="git-commit">
          <Link title={editWords(edit)} onClick={() => run('showChange', methodId)}>
            {typeof edit.by === 'object' ? `Show the change in ${edit.by.hash.slice(0, 7)}` : 'Show the change'}
          </Link>
        </Notice>
      )}
      {chain.length > 0 && <Chain suspect={suspect} state={state} />}
      {blaming?.tree && blaming.tree.children.length > 0 && (
        <Disclosure label="All that the agents explored">
          <ExploredTree inquiry={blaming} />
        </Disclosure>
      )}
      {investigation &&
        testsFrom(methodId, investigation).map((line, index) => (
          <p key={index} class="dim">
            {line}
          </p>
        ))}
      <div class="tools">
        {!investigation?.solution && <SteeringTools methodId={methodId} />}
        <ToolButton icon="wrench" onClick={() => run('proposeFix', methodId)}>
          Propose a fix
        </ToolButton>
      </div>
    </div>
  );
}

function SteeringTools({ methodId }: { methodId: string }): JSX.Element {
  return (
    <>
      <ToolButton
        icon="search"
        title="Have the agents investigate from here"
        onClick={() => send({ type: 'steer', steering: { kind: 'dig-deeper', methodId } })}
      >
        Dig deeper
      </ToolButton>
      <ToolButton
        icon="circle-slash"
        title="Rule it out and rank again (Delete)"
        onClick={() => send({ type: 'steer', steering: { kind: 'rule-out', methodId } })}
      >
        Not this
      </ToolButton>
      <ToolButton
        icon="pass"
        title="Close the investigation, and enter it in the model's record"
        onClick={() => run('markSolution', methodId)}
      >
        This was it
      </ToolButton>
    </>
  );
}

function Chain({ suspect, state }: { suspect: Suspect; state: PanelState }): JSX.Element {
  const { id: methodId, hypothesis, chain = [] } = suspect;
  const current = state.activeStep?.methodId === methodId ? state.activeStep.index : undefined;
  const hasBreakpoints = state.breakpointsOn === methodId;
  return (
    <div>
      <div class="spread centred wrapping">
        <h3>Chain</h3>
        <div class="tools">
          <ToolButton
            icon="debug-breakpoint"
            onClick={() => run(hasBreakpoints ? 'removeBreakpoints' : 'setBreakpoints', methodId)}
          >
            {hasBreakpoints ? 'Remove breakpoints' : 'Set breakpoints'}
          </ToolButton>
          {current !== undefined && <IconButton icon="close" label="End the chain" onClick={() => run('endChain')} />}
        </div>
      </div>
      <ol class="chain" aria-label="Chain">
        {chain.map((step, index) => (
          <li
            key={index}
            class={step.id === methodId ? 'blamed' : undefined}
            aria-current={index === current ? 'step' : undefined}
          >
            {step.via && <span class="dim">{viaPhrase(step)} </span>}
            <MethodLink method={step} line={step.line} onClick={() => send({ type: 'open-step', methodId, index })} />
            {step.reasoning && step.reasoning !== hypothesis?.text && <p class="dim">{step.reasoning}</p>}
          </li>
        ))}
      </ol>
    </div>
  );
}
