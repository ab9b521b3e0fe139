import type { JSX } from 'preact';
import { percent, VIA_PHRASES } from '../../export/phrases';
import type { Hypothesis, Suspect } from '../../protocol/investigation';
import type { ChainStep } from '../../protocol/method';
import type { PanelState } from '../../protocol/panel-messages';
import { run, send } from '../host';
import { IconButton, ToolButton } from '../parts/controls';
import { MethodLink, SuspectLines } from '../parts/names';

export function SuspectDetails({ suspect, state }: { suspect: Suspect; state: PanelState }): JSX.Element {
  const { id: methodId, hypothesis, reasons, chain = [] } = suspect;
  return (
    <div class="details">
      {hypothesis && (
        <div>
          <h3>
            Hypothesis <span class="dim">{confidenceOf(hypothesis)}</span>
          </h3>
          <p>{hypothesis.text}</p>
          <SuspectLines method={suspect} lines={hypothesis.suspectLines} />
        </div>
      )}
      {hypothesis?.verdict && (
        <div>
          <h3>
            Observer <span class="dim">{percent(hypothesis.verdict.score)} supported</span>
          </h3>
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
      {chain.length > 0 && <Chain methodId={methodId} chain={chain} state={state} />}
      <div class="tools">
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
        <ToolButton icon="wrench" onClick={() => run('proposeFix', methodId)}>
          Propose a fix
        </ToolButton>
      </div>
    </div>
  );
}

export function confidenceOf({ category, confidence }: Hypothesis): string {
  return `${category}, ${percent(confidence)}`;
}

function Chain({ methodId, chain, state }: { methodId: string; chain: ChainStep[]; state: PanelState }): JSX.Element {
  const current = state.activeStep?.methodId === methodId ? state.activeStep.index : undefined;
  const hasBreakpoints = state.breakpointsOn === methodId;
  return (
    <div>
      <div class="spread centred">
        <h3>Chain</h3>
        <div class="tools">
          <IconButton
            icon={current === undefined ? 'debug-start' : 'debug-stop'}
            label={current === undefined ? 'Follow the chain' : 'End the chain'}
            onClick={() => (current === undefined ? send({ type: 'open-step', methodId, index: 0 }) : run('endChain'))}
          />
          <IconButton
            icon={hasBreakpoints ? 'debug-breakpoint' : 'debug-breakpoint-unverified'}
            label={hasBreakpoints ? 'Remove the breakpoints' : 'Set breakpoints along the chain'}
            onClick={() => run(hasBreakpoints ? 'removeBreakpoints' : 'setBreakpoints', methodId)}
          />
        </div>
      </div>
      <ol class="chain" aria-label="Chain">
        {chain.map((step, index) => (
          <li
            key={index}
            class={step.id === methodId ? 'blamed' : undefined}
            aria-current={index === current ? 'step' : undefined}
          >
            {step.via && <span class="dim">{VIA_PHRASES[step.via]} </span>}
            <MethodLink method={step} line={step.line} onClick={() => send({ type: 'open-step', methodId, index })} />
            {step.reasoning && <p class="dim">{step.reasoning}</p>}
          </li>
        ))}
      </ol>
    </div>
  );
}
