import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { percent } from '../../export/phrases';
import type { Inquiry, Investigation, Steering, Verdict } from '../../protocol/investigation';
import { send } from '../host';
import { Link, Twistie } from '../parts/controls';
import { moveBetweenRows } from '../parts/list-keys';
import { MethodLink } from '../parts/names';
import { Section } from '../parts/section';
import { confidenceOf } from '../wording';
import { ExploredTree } from './explored-tree';
import { useSteadyList } from './steady-list';

interface HypothesesSectionProps {
  investigation: Investigation;
  queued: Steering[];
}

export function HypothesesSection({ investigation: { inquiries }, queued }: HypothesesSectionProps): JSX.Element {
  const [showsAll, setShowsAll] = useState(false);
  const waiting = queued.flatMap((steering) => (steering.kind === 'hypothesis' ? [steering.text] : []));
  const listed = inquiries.filter((inquiry) => showsAll || !isSetAside(inquiry)).sort((a, b) => weight(b) - weight(a));
  const { rows, listProps } = useSteadyList(listed, ({ id }) => id, []);
  return (
    <Section title="Hypotheses" count={inquiries.length} startsOpen>
      <div class="inset stack">
        {/* The field empties only when its text has been taken on, so that a failure does not lose it. */}
        <OwnHypothesis key={inquiries.filter(({ origin }) => origin === 'user').length + waiting.length} />
        {waiting.map((text) => (
          <p key={text} class="dim small">
            Waiting for the agents: {text}
          </p>
        ))}
      </div>
      <ol {...listProps} aria-label="Hypotheses" onKeyDown={moveBetweenRows}>
        {rows.map(({ key, item }) => (
          <InquiryRow key={key} inquiry={item} />
        ))}
      </ol>
      {inquiries.some(isSetAside) && (
        <p class="inset small">
          <Link onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Hide' : 'Show'} {inquiries.filter(isSetAside).length} judged unlikely
          </Link>
        </p>
      )}
    </Section>
  );
}

function isSetAside({ origin, hypothesis, finding }: Inquiry): boolean {
  return origin !== 'user' && hypothesis.category === 'low' && !finding;
}

/** The user's own come first, then those that were tested, each group by the latest word on them. */
function weight({ origin, hypothesis, finding }: Inquiry): number {
  const group = origin === 'user' ? 4 : finding ? 2 : 0;
  return group + (hypothesis.verdict?.score ?? finding?.score ?? hypothesis.confidence);
}

function InquiryRow({ inquiry: { id, origin, start, hypothesis, tree, finding } }: { inquiry: Inquiry }): JSX.Element {
  const [isOpen, setOpen] = useState(origin === 'user');
  const source = { model: confidenceOf(hypothesis), user: 'yours', ranking: 'from the ranking' }[origin];
  const blamed = finding?.chain.find((step) => step.id === finding.blamed && step.id !== start.id);
  return (
    <li class="inquiry" data-key={id}>
      <div class="row">
        <button type="button" class="row-main branching" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Twistie isOpen={isOpen} />
          <span class={isOpen ? undefined : 'clamp'}>{hypothesis.text}</span>
          <span class="under ellipsis dim small">
            {source} · {blamed ? `led to ${blamed.name}` : start.name}
          </span>
        </button>
      </div>
      {isOpen && (
        <div class="details">
          {tree ? (
            <ExploredTree step={tree} blamed={finding?.blamed} />
          ) : (
            <p>
              <span class="dim">No calls were followed from </span>
              <MethodLink method={start} line={hypothesis.suspectLines[0] ?? start.startLine} />
            </p>
          )}
          {finding && <Judgement by="Conclusion" verdict={finding} />}
          {hypothesis.verdict && <Judgement by="Observer" verdict={hypothesis.verdict} />}
        </div>
      )}
    </li>
  );
}

function Judgement({ by, verdict: { score, reasoning } }: { by: string; verdict: Verdict }): JSX.Element {
  return (
    <div>
      <h3>
        {by} <span class="dim">{percent(score)}</span>
      </h3>
      <p>{reasoning}</p>
    </div>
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
