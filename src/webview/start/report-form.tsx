import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { issueSource } from '../../protocol/issue-address';
import type { PanelState } from '../../protocol/panel-messages';
import { AttachedList, AttachLinks } from '../attachments/attached-list';
import { run } from '../host';
import { Link } from '../parts/controls';
import { Notice, WorkNotice } from '../parts/notice';
import { type Drafts, withNextOnTop } from './drafts';

export interface ReportFormProps {
  drafts: Drafts;
  /** Counts the times that a command has asked for the focus. */
  focusRequests: number;
  onDrafts(drafts: Drafts): void;
  onSubmit(draft: string): void;
}

/** A draft that is only an address stands for the issue there. */
export function isAddress(draft: string): boolean {
  return /^https?:\/\/\S+$/.test(draft.trim()) || issueSource(draft) !== undefined;
}

export function ReportForm({
  drafts,
  focusRequests,
  onDrafts,
  onSubmit,
  starting,
  attached,
}: ReportFormProps & Pick<PanelState, 'starting' | 'attached'>): JSX.Element {
  const [draft = '', ...behind] = drafts;
  const hasValues = /^Variables in /m.test(draft);
  const field = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    const focusIfIdle = (): void => {
      if (document.hasFocus() && document.activeElement === document.body) field.current?.focus();
    };
    focusIfIdle();
    window.addEventListener('focus', focusIfIdle);
    return () => window.removeEventListener('focus', focusIfIdle);
  }, []);

  useEffect(() => {
    if (focusRequests > 0 && document.hasFocus()) field.current?.focus();
  }, [focusRequests]);

  function submit(event: Event): void {
    event.preventDefault();
    if (!starting) onSubmit(draft);
  }

  return (
    <form class="stack" onSubmit={submit}>
      <h1>
        <label for="report">Bug report</label>
      </h1>
      <textarea
        id="report"
        ref={field}
        rows={hasValues ? 16 : 8}
        value={draft}
        spellcheck={false}
        placeholder="Paste an issue, a stack trace or a log"
        onInput={(event) => onDrafts([event.currentTarget.value, ...behind])}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
      />
      {hasValues && (
        <Notice icon="eye">Take out any secret value. The rest is saved, and shown to the agents’ model.</Notice>
      )}
      <AttachedList
        requests={attached}
        attachments={attached.flatMap((request) => (request.kind === 'kept' ? request.attachment : []))}
      />
      <button
        type="submit"
        class="button"
        aria-disabled={starting !== null}
        aria-keyshortcuts="Control+Enter Meta+Enter"
      >
        {isAddress(draft) ? 'Fetch the issue and find suspects' : 'Find suspects'}
      </button>
      {starting && <WorkNotice onStop={() => run('stop')}>{starting}…</WorkNotice>}
      {behind.length > 0 && (
        <p class="dim small">
          Your earlier draft is kept. <Link onClick={() => onDrafts(withNextOnTop(drafts))}>Switch to it</Link>
        </p>
      )}
      <p class="dim small">
        Or start from the{' '}
        <span class="whole">
          <Link onClick={() => run('locateFromClipboard')}>clipboard</Link>,
        </span>{' '}
        a <Link onClick={() => run('locateFromFile')}>file</Link> or an{' '}
        <span class="whole">
          <Link onClick={() => run('locateFromIssue')}>issue URL</Link>.
        </span>
      </p>
      <AttachLinks />
    </form>
  );
}
