import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Inquiry, Investigation } from '../../protocol/investigation';
import type { Problem } from '../../protocol/panel-messages';
import { conclusionOf } from '../../weighing/conclusion';
import { send, useKept } from '../host';
import { Link } from '../parts/controls';
import { moveBetweenRows } from '../parts/list-keys';
import { Section } from '../parts/section';
import { InquiryRow, RequestRow } from './inquiry-rows';
import { useSteadyList } from './steady-list';

interface HypothesesSectionProps {
  investigation: Investigation;
  problem: Problem | null;
}

export function HypothesesSection({ investigation, problem }: HypothesesSectionProps): JSX.Element | null {
  const { inquiries, requests = [], solution } = investigation;
  const [showsAll, setShowsAll] = useState(false);
  const listed = inquiries
    .filter((inquiry) => showsAll || !isSetAside(inquiry))
    .sort((a, b) => weight(b, inquiries) - weight(a, inquiries));
  const { rows, listProps } = useSteadyList(
    listed,
    ({ id }) => id,
    requests.map(({ steering }) => steering.id),
  );
  if (solution && inquiries.length + requests.length === 0) return null;
  return (
    <Section title="Hypotheses" count={inquiries.length + requests.length} startsOpen>
      {!solution && (
        <div class="inset stack">
          <OwnHypothesis investigationId={investigation.id} />
        </div>
      )}
      {requests.length > 0 && (
        <ol aria-label="Not yet taken up">
          {requests.toReversed().map((request) => (
            <RequestRow key={request.steering.id} {...{ request, investigation, problem }} />
          ))}
        </ol>
      )}
      <ol {...listProps} aria-label="Hypotheses" onKeyDown={moveBetweenRows}>
        {rows.map(({ key, item }) => (
          <InquiryRow key={key} inquiry={item} {...{ investigation, problem }} />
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

function isSetAside({ hypothesis, finding }: Inquiry): boolean {
  return hypothesis.category === 'low' && !finding;
}

/** What the user asked for comes first, the latest on top. Then come the tested, and each by the last word on it. */
function weight(inquiry: Inquiry, all: Inquiry[]): number {
  if (inquiry.origin === 'user' || inquiry.origin === 'dig') return 4 + all.indexOf(inquiry);
  const conclusion = conclusionOf(inquiry);
  return conclusion ? 2 + conclusion.belief : (inquiry.hypothesis.confidence ?? 0);
}

/** Once sent, the text is part of the investigation, whatever becomes of its test. */
function OwnHypothesis({ investigationId }: { investigationId: string }): JSX.Element {
  const [unsent, setUnsent] = useKept('hypotheses', {});
  const { [investigationId]: text = '', ...others } = unsent;
  function submit(event: Event): void {
    event.preventDefault();
    if (!text.trim()) return;
    send({ type: 'steer', steering: { kind: 'hypothesis', text } });
    setUnsent(others);
  }
  return (
    <form class="inline-form" onSubmit={submit}>
      <input
        value={text}
        aria-label="Your own hypothesis"
        placeholder="Your own hypothesis"
        onInput={(event) => setUnsent({ ...others, [investigationId]: event.currentTarget.value })}
      />
      <button type="submit" class="button secondary" aria-disabled={!text.trim()}>
        Test
      </button>
    </form>
  );
}
