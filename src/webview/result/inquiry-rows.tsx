import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { inquiryWords, verdictWords } from '../../export/standing';
import type { Inquiry, Investigation, Standing, Test, TestRequest } from '../../protocol/investigation';
import type { Problem } from '../../protocol/panel-messages';
import { standingOf, testOf } from '../../weighing/conclusion';
import { send } from '../host';
import { Icon, Link, Twistie } from '../parts/controls';
import { MethodLink, Wrapping } from '../parts/names';
import { requestTitle, requestWords } from '../wording';
import { ExploredTree } from './explored-tree';

const ICONS: Record<Standing | TestRequest['status'], string> = {
  untested: 'circle-large',
  waiting: 'watch',
  running: 'loading',
  stopped: 'debug-pause',
  failed: 'warning',
  confirmed: 'target',
  elsewhere: 'arrow-right',
  undecided: 'question',
  refuted: 'close',
};

interface RowProps {
  investigation: Investigation;
  problem: Problem | null;
}

export function InquiryRow({ inquiry, investigation, problem }: RowProps & { inquiry: Inquiry }): JSX.Element {
  const { id, origin, start, hypothesis, tree, finding, notes = [], status, mergedInto } = inquiry;
  const test = testOf(inquiry);
  const [isOpen, setOpen] = useState(test !== undefined);
  const words = inquiryWords(inquiry, investigation.ruledOut);
  const cover = investigation.inquiries.find((other) => other.id === mergedInto);
  const covered = investigation.inquiries.filter((other) => other.mergedInto === id);
  return (
    <li class="inquiry" data-key={id}>
      <div class="row">
        <button type="button" class="row-main branching" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Twistie isOpen={isOpen} />
          <span class={isOpen ? undefined : 'clamp'}>
            {origin === 'dig' ? <Wrapping text={`Dig deeper from ${start.name}`} /> : hypothesis.text}
          </span>
          <StateLine
            icon={words.includes('ruled out') ? 'circle-slash' : cover ? 'git-merge' : ICONS[standingOf(inquiry)]}
            parts={[origin === 'user' && 'yours', origin !== 'dig' && start.name, words]}
          />
        </button>
      </div>
      {isOpen && (
        <div class="details">
          <Causes causes={notes} problem={problem} />
          {test && !investigation.solution && (status === 'stopped' || status === 'failed') && (
            <p>
              <TryAgain test={test} />
            </p>
          )}
          {tree ? (
            <ExploredTree inquiry={inquiry} />
          ) : (
            <p>
              <span class="dim">
                {cover ? `The test from ${cover.start.name} has already reached ` : 'No calls were followed from '}
              </span>
              <MethodLink method={start} line={hypothesis.suspectLines[0] ?? start.startLine} />
            </p>
          )}
          {covered.length > 0 && (
            <p class="dim">It also covers what was supposed of {covered.map((each) => each.start.name).join(', ')}.</p>
          )}
          {finding?.reasoning && !finding.chain.some(({ reasoning }) => reasoning === finding.reasoning) && (
            <div>
              <h3>{status === 'finished' ? 'Conclusion' : 'So far'}</h3>
              <p>{finding.reasoning}</p>
            </div>
          )}
          {hypothesis.verdict && (
            <div>
              <h3>The observer {verdictWords(hypothesis.verdict)}</h3>
              <p>{hypothesis.verdict.reasoning}</p>
            </div>
          )}
        </div>
      )}
    </li>
  );
}

/** A test that the agents have not taken up. */
export function RequestRow({ request, investigation, problem }: RowProps & { request: TestRequest }): JSX.Element {
  const { steering, status, cause } = request;
  return (
    <li class="inquiry">
      <div class="row-main branching">
        <span />
        <span>{requestTitle(steering, investigation)}</span>
        <StateLine icon={ICONS[status]} parts={[steering.kind === 'hypothesis' && 'yours', requestWords(request)]} />
      </div>
      {status !== 'running' && (
        <div class="details">
          <Causes causes={cause ? [cause] : []} problem={problem} />
          <p>
            {status !== 'waiting' && !investigation.solution && (
              <>
                <TryAgain test={steering} /> ·{' '}
              </>
            )}
            <Link onClick={() => send({ type: 'withdraw', requestId: steering.id })}>Remove</Link>
          </p>
        </div>
      )}
    </li>
  );
}

function StateLine({ icon, parts }: { icon: string; parts: (string | false)[] }): JSX.Element {
  return (
    <span class="state under dim small">
      <Icon name={icon} />
      <span>{parts.filter(Boolean).join(' · ')}</span>
    </span>
  );
}

/** One that stands at the top of the panel is not said again. */
function Causes({ causes, problem }: { causes: string[]; problem: Problem | null }): JSX.Element {
  return (
    <>
      {causes
        .filter((cause) => !problem?.message.includes(cause))
        .map((cause) => (
          <p key={cause}>{cause}</p>
        ))}
    </>
  );
}

function TryAgain({ test }: { test: Test }): JSX.Element {
  return <Link onClick={() => send({ type: 'steer', steering: test })}>Try again</Link>;
}
