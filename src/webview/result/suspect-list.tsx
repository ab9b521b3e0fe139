import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { percent } from '../../export/phrases';
import { alsoNeedsChanging } from '../../export/standing';
import type { Investigation, Suspect } from '../../protocol/investigation';
import type { PanelState } from '../../protocol/panel-messages';
import { send } from '../host';
import { Icon, Twistie } from '../parts/controls';
import { moveBetweenRows } from '../parts/list-keys';
import { useLineNow, Wrapping } from '../parts/names';
import { splitName, whyListed } from '../wording';
import { useSteadyList } from './steady-list';
import { SuspectDetails } from './suspect-details';

/** A request to show a suspect. Each request is a new object. */
export interface Reveal {
  methodId: string;
}

export interface SuspectListProps {
  state: PanelState;
  investigation: Investigation;
  reveal?: Reveal;
}

export function SuspectList({ state, investigation, reveal }: SuspectListProps): JSX.Element {
  const { rows, listProps } = useSteadyList(investigation.suspects, ({ id }) => id, investigation.ruledOut);
  const isConfident = investigation.match === 'good';
  return (
    <ol {...listProps} aria-label="Methods" onKeyDown={moveBetweenRows}>
      {rows.map(({ key, item, isStale = false }) => (
        <SuspectRow
          key={key}
          suspect={item}
          {...{ state, isConfident, isStale }}
          reveal={reveal?.methodId === key ? reveal : undefined}
        />
      ))}
    </ol>
  );
}

interface SuspectRowProps {
  suspect: Suspect;
  state: PanelState;
  isConfident: boolean;
  isStale: boolean;
  reveal?: Reveal;
}

function SuspectRow({ suspect, state, isConfident, isStale, reveal }: SuspectRowProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const main = useRef<HTMLButtonElement>(null);
  const { id: methodId, name, rank, score, file, startLine, signature } = suspect;
  const { owner, member } = splitName(suspect);
  const line = useLineNow()(suspect, startLine);
  const hasNamesake = state.investigation?.suspects.some(
    (other) => other.name === name && other.kind === suspect.kind && other.id !== methodId,
  );
  const why = whyListed(suspect, state.investigation?.model?.trust);

  useEffect(() => {
    if (!reveal) return;
    setOpen(true);
    main.current?.focus();
  }, [reveal]);

  function open(): void {
    setOpen(true);
    send(isStale ? { type: 'open-line', method: suspect, line: startLine } : { type: 'open-suspect', methodId });
  }

  function onKeyDown({ key, repeat }: KeyboardEvent): void {
    if (key === 'ArrowRight' || key === 'ArrowLeft') setOpen(key === 'ArrowRight');
    if (key === 'Delete' && !repeat) send({ type: 'steer', steering: { kind: 'rule-out', methodId } });
  }

  return (
    <li data-key={methodId} class={`suspect${isOpen ? ' open' : ''}`}>
      <div class="row">
        <button
          type="button"
          class="twistie"
          tabIndex={-1}
          aria-label={`Details of ${name}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <Twistie isOpen={isOpen} />
        </button>
        <button
          type="button"
          ref={main}
          class="row-main ranked"
          aria-expanded={isOpen}
          title={`${signature}\n${file}:${line}`}
          onClick={open}
          onKeyDown={onKeyDown}
        >
          <span class="rank">{isStale ? '–' : rank}</span>
          <span class="names">
            <span class="member">
              <Wrapping text={member} />
            </span>
            <span class="owner ellipsis small">
              {isOpen ? <Wrapping text={owner} /> : owner}
              {hasNamesake && `:${line}`}
            </span>
          </span>
          <Chance score={score} isConfident={isConfident} />
          <Role suspect={suspect} isSolution={state.investigation?.solution?.id === methodId} />
          {!isOpen && <span class="why under clamp dim small">{why}</span>}
        </button>
      </div>
      {isOpen && <SuspectDetails suspect={suspect} state={state} />}
    </li>
  );
}

function Role({ suspect, isSolution }: { suspect: Suspect; isSolution: boolean }): JSX.Element | null {
  if (!isSolution && !alsoNeedsChanging(suspect.hypothesis)) return null;
  return (
    <span class="state under small">
      <Icon name={isSolution ? 'pass' : 'link'} class={isSolution ? 'passed' : ''} />
      <span>{isSolution ? 'This was it' : 'Also needs changing'}</span>
    </span>
  );
}

/** A weak match gets no figure and no bar, so that it cannot be mistaken for a finding. */
function Chance({ score, isConfident }: { score: number; isConfident: boolean }): JSX.Element {
  if (!isConfident) return <span class="chance dim small">guess</span>;
  return (
    <span
      class="chance meter small"
      style={{ '--share': score }}
      title="The estimated chance that this is the method to look at"
    >
      {percent(score)}
      <span class="visually-hidden"> likely</span>
    </span>
  );
}
