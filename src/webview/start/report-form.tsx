import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { run } from '../host';
import { Icon, Link } from '../parts/controls';

export interface ReportFormProps {
  draft: string;
  /** Counts the times that a command has asked for the focus. */
  focusRequests: number;
  onDraft(draft: string): void;
}

/** A draft that is only an address stands for the issue there. */
export function isAddress(draft: string): boolean {
  return /^https?:\/\/\S+$/.test(draft.trim());
}

export function ReportForm({
  draft,
  focusRequests,
  onDraft,
  isWaiting,
}: ReportFormProps & { isWaiting: boolean }): JSX.Element {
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
    if (isWaiting) return;
    run(isAddress(draft) ? 'locateFromIssue' : 'locate', draft);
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
        onInput={(event) => onDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
      />
      <button type="submit" class="button" aria-disabled={isWaiting} aria-keyshortcuts="Control+Enter Meta+Enter">
        {isWaiting && <Icon name="loading" />}
        {isWaiting ? 'Finding suspects…' : isAddress(draft) ? 'Fetch the issue and find suspects' : 'Find suspects'}
      </button>
      <p class="dim small">
        Or start from the <Link onClick={() => run('locateFromClipboard')}>clipboard</Link>, a{' '}
        <Link onClick={() => run('locateFromFile')}>file</Link> or an{' '}
        <Link onClick={() => run('locateFromIssue')}>issue URL</Link>.
      </p>
    </form>
  );
}
