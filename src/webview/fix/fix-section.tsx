import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { counted } from '../../export/phrases';
import type { Fix } from '../../protocol/panel-messages';
import type { Repair } from '../../protocol/repair';
import { run, send } from '../host';
import { Button, IconButton, Link } from '../parts/controls';
import { Wrapping } from '../parts/names';
import { Notice } from '../parts/notice';
import { Section } from '../parts/section';
import { FIX_WORDS, splitPath } from '../wording';
import { CheckOutput, Round } from './round';

const STATUS_ICONS: Record<Repair['status'], string> = {
  running: 'loading',
  verified: 'pass',
  unverified: 'info',
  failed: 'error',
  stopped: 'debug-pause',
};

export function FixSection({ fix }: { fix: Fix }): JSX.Element {
  const { subject, repair, isCheckBlocked } = fix;
  const { status, analysis, baseline, rounds, usage } = repair;
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.closest('section')?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <Section
      title="Proposed fix"
      startsOpen
      tools={<IconButton icon="close" label="Discard the fix" onClick={() => run('discardFix')} />}
    >
      <div class="details flush" ref={body}>
        <h3>
          <Wrapping text={subject} />
        </h3>
        <Notice icon={STATUS_ICONS[status]}>
          <div class="spread">
            <span class="strong">{FIX_WORDS[status]}</span>
            {status === 'running' && <Link onClick={() => send({ type: 'stop-fix' })}>Stop the fix</Link>}
          </div>
          {repair.reason}
        </Notice>
        {isCheckBlocked && (
          <Notice icon="workspace-untrusted">The check command does not run until you trust this workspace.</Notice>
        )}
        {repair.changes.length > 0 && <Patch fix={fix} />}
        {analysis && (
          <div>
            <h3>
              Analysis <span class="dim">{analysis.complexity}</span>
            </h3>
            <p>{analysis.problem}</p>
          </div>
        )}
        {baseline && <CheckOutput name="Before any edit, the check" check={baseline} />}
        {rounds.map((round, index) => (
          <Round key={index} number={index + 1} round={round} isOver={status !== 'running'} />
        ))}
        {usage.calls > 0 && (
          <p class="dim">
            {counted(usage.calls, 'call')}, {counted(usage.promptTokens + usage.outputTokens, 'token')}
          </p>
        )}
      </div>
    </Section>
  );
}

function Patch({ fix: { repair, applied } }: { fix: Fix }): JSX.Element {
  return (
    <>
      <ul class="spaced" aria-label="Changed files">
        {repair.changes.map(({ file }) => (
          <li key={file}>
            <Notice icon="diff-modified">
              <Link title={file} onClick={() => send({ type: 'show-change', file })}>
                <Wrapping text={splitPath(file).name} />
              </Link>
            </Notice>
          </li>
        ))}
      </ul>
      {applied !== 'no' ? (
        <Notice icon="check">
          {applied === 'saved'
            ? 'Applied and saved.'
            : 'Applied in the editor. Save to keep it, or Undo to take it back.'}
        </Notice>
      ) : (
        <div class="inline-form">
          <Button onClick={() => run('applyPatch')}>Apply</Button>
          <Button secondary onClick={() => run('showPatch')}>
            Show diff
          </Button>
        </div>
      )}
    </>
  );
}
