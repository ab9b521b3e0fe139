import type { JSX } from 'preact';
import { type Attachment, attachmentOf, type AttachmentRequest, variablesNote } from '../../protocol/attachments';
import { run, send } from '../host';
import { Icon, IconButton, Link } from '../parts/controls';
import { Wrapping } from '../parts/names';
import { Disclosure } from '../parts/section';
import { attachedRows } from './attachment-words';

interface AttachedListProps {
  requests: AttachmentRequest[];
  attachments: Attachment[];
  /** The requests have been carried out, so one without an attachment gave nothing. */
  isRun?: boolean;
}

export function AttachedList({ requests, attachments, isRun = false }: AttachedListProps): JSX.Element | null {
  const rows = attachedRows(requests, attachments);
  const test = requests.find((request) => request.kind === 'test');
  const hasFiles = requests.some(({ kind }) => kind === 'coverage');
  const isUnused = isRun && !attachmentOf(attachments, 'coverage') && !attachmentOf(attachments, 'failing-test');
  const values = attachmentOf(attachments, 'pause')?.frames.map(variablesNote).join('\n\n');
  if (rows.length === 0) return null;
  return (
    <ul class="attached" aria-label="Attachments">
      {rows.map(({ slot, icon, subject, text, detail }) => (
        <li key={slot} class="notice">
          <Icon name={icon} />
          <div title={detail}>
            {slot === 'pause' ? <Disclosure label={text}>{values}</Disclosure> : <Wrapping text={text} />}
            {slot === 'run' && isUnused && ': not used.'}{' '}
            {slot === 'run' && test && isRun && (
              <Link onClick={() => run('attachTest', test.test)}>Run the test again</Link>
            )}
            {slot === 'run' && hasFiles && <Link onClick={() => run('attachPassingCoverage')}>Add a passing run</Link>}
          </div>
          <IconButton
            icon="close"
            label={`Remove ${subject}${isRun ? ' and rank again' : ''}`}
            onClick={() => send({ type: 'detach', slot })}
          />
        </li>
      ))}
    </ul>
  );
}

export function AttachLinks(): JSX.Element {
  return (
    <p class="dim small">
      Attach a{' '}
      <span class="whole">
        <Link onClick={() => run('attachTest')}>failing test</Link>,
      </span>{' '}
      <Link onClick={() => run('attachCoverage')}>coverage</Link> or the{' '}
      <span class="whole">
        <Link onClick={() => run('attachSince')}>last good version</Link>.
      </span>
    </p>
  );
}
