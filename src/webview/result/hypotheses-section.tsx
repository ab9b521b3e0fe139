import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { percent, VIA_PHRASES } from '../../export/phrases';
import type { ExploredStep, Inquiry, Investigation, Steering } from '../../protocol/investigation';
import { send } from '../host';
import { Icon, Twistie } from '../parts/controls';
import { moveBetweenRows } from '../parts/list-keys';
import { MethodLink, SuspectLines } from '../parts/names';
import { Section } from '../parts/section';
import { confidenceOf } from './suspect-details';

const OUTCOMES: Record<ExploredStep['outcome'] | 'blamed', { icon: string; words: string }> = {
  blamed: { icon: 'target', words: 'Blamed' },
  chain: { icon: 'circle-filled', words: 'On the chain' },
  explored: { icon: 'circle', words: 'Explored' },
  'ruled-out': { icon: 'close', words: 'Ruled out' },
};

export function HypothesesSection({
  investigation: { inquiries },
  queued,
}: {
  investigation: Investigation;
  queued: Steering[];
}): JSX.Element {
  const waiting = queued.flatMap((steering) => (steering.kind === 'hypothesis' ? [steering.text] : []));
  return (
    <Section title="Hypotheses" count={inquiries.length} startsOpen>
      <ul aria-label="Hypotheses" onKeyDown={moveBetweenRows}>
        {inquiries.map((inquiry) => (
          <InquiryRow key={inquiry.id} inquiry={inquiry} />
        ))}
      </ul>
      <div class="inset stack">
        {waiting.map((text) => (
          <p key={text} class="dim small">
            Waiting for the agents: {text}
          </p>
        ))}
        {/* The field empties only when its text has become an inquiry, so that a failure does not lose it. */}
        <OwnHypothesis key={inquiries.filter(({ origin }) => origin === 'user').length + waiting.length} />
      </div>
    </Section>
  );
}

function InquiryRow({ inquiry }: { inquiry: Inquiry }): JSX.Element {
  const { origin, start, hypothesis, tree, finding } = inquiry;
  const [isOpen, setOpen] = useState(origin === 'user');
  const { verdict } = hypothesis;
  return (
    <li class="inquiry">
      <div class="row">
        <button type="button" class="row-main branching" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Twistie isOpen={isOpen} />
          <span class={isOpen ? undefined : 'clamp'}>{hypothesis.text}</span>
          <span class="under ellipsis dim small">
            {[{ model: confidenceOf(hypothesis), user: 'yours', ranking: 'from the ranking' }[origin], start.name].join(
              ' · ',
            )}
          </span>
        </button>
      </div>
      {isOpen && (
        <div class="details">
          {tree ? (
            <ul class="tree" aria-label="Explored methods">
              <TreeNode step={tree} blamed={finding?.blamed} />
            </ul>
          ) : (
            <p>
              <span class="dim">No calls were followed from </span>
              <MethodLink method={start} line={hypothesis.suspectLines[0] ?? start.startLine} />
            </p>
          )}
          {finding && <Judgement by="Conclusion" {...finding} />}
          {verdict && <Judgement by="Observer" {...verdict} />}
        </div>
      )}
    </li>
  );
}

function Judgement({ by, score, reasoning }: { by: string; score: number; reasoning: string }): JSX.Element {
  return (
    <div>
      <h3>
        {by} <span class="dim">{percent(score)}</span>
      </h3>
      <p>{reasoning}</p>
    </div>
  );
}

function TreeNode({ step, blamed }: { step: ExploredStep; blamed?: string }): JSX.Element {
  const outcome = step.outcome === 'chain' && step.id === blamed ? 'blamed' : step.outcome;
  const { icon, words } = OUTCOMES[outcome];
  return (
    <li>
      <div class={`node ${outcome}`}>
        <Icon name={icon} />
        <div>
          {step.via && <span class="dim">{VIA_PHRASES[step.via]} </span>}
          <MethodLink method={step} line={step.line} />
          <p class="dim">
            <span class="outcome">{words}</span> ({percent(step.confidence)}){step.reasoning && `: ${step.reasoning}`}
          </p>
          <SuspectLines method={step} lines={step.suspectLines} />
        </div>
      </div>
      {step.children.length > 0 && (
        <ul>
          {step.children.map((child, index) => (
            <TreeNode key={index} step={child} blamed={blamed} />
          ))}
        </ul>
      )}
    </li>
  );
}

function OwnHypothesis(): JSX.Element {
  const [text, setText] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    if (text.trim()) send({ type: 'steer', steering: { kind: 'hypothesis', text } });
  }
  return (
    <form class="inline-form" onSubmit={submit}>
      <input
        value={text}
        aria-label="Your own hypothesis"
        placeholder="Your own hypothesis"
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button secondary" aria-disabled={!text.trim()}>
        Test
      </button>
    </form>
  );
}
