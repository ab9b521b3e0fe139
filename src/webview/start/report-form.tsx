import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { run } from '../host';
import { Link } from '../parts/controls';
import { WorkNotice } from '../parts/notice';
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
  return /^https?:\/\/\S+$/.test(draft.trim());
}

export function ReportForm({
  drafts,
  focusRequests,
  onDrafts,
  onSubmit,
  starting,
}: ReportFormProps & { starting: string | null }): JSX.Element {
  const [draft = '', ...behind] = drafts;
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
        rows={8}
        value={draft}
        spellcheck={false}
        placeholder="Paste an issue, a stack trace or a log"
        onInput={(event) => onDrafts([event.currentTarget.value, ...behind])}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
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
        Or start from the <Link onClick={() => run('locateFromClipboard')}>clipboard</Link>, a{' '}
        <Link onClick={() => run('locateFromFile')}>file</Link> or an{' '}
        <Link onClick={() => run('locateFromIssue')}>issue URL</Link>.
      </p>
    </form>
  );
}
