import type { JSX } from 'preact';
import { counted } from '../../export/phrases';
import type { IndexState } from '../../protocol/panel-messages';
import type { IndexProgress, IndexSummary } from '../../protocol/workspace';
import { run } from '../host';
import { INDEX_WORDS } from '../wording';
import { Link, ProgressBar } from './controls';
import { Notice } from './notice';
import { Disclosure } from './section';

export function IndexStatus({ index }: { index: IndexState }): JSX.Element | null {
  switch (index.state) {
    case 'idle':
    case 'no-folder':
      return null;
    case 'indexing':
      return <Indexing progress={index.progress} />;
    case 'ready':
      return <Indexed summary={index.summary} />;
    case 'stopped':
      return (
        <Notice icon="debug-pause">
          Indexing was stopped. It goes on with your next report. <Link onClick={() => run('index')}>Index now</Link>
        </Notice>
      );
    case 'failed':
      return (
        <Notice icon="error">
          {index.message} <Link onClick={() => run('index')}>Try again</Link>
        </Notice>
      );
  }
}

function Indexing({ progress }: { progress?: IndexProgress }): JSX.Element {
  const count = progress?.total
    ? `, ${progress.done.toLocaleString('en-US')} of ${progress.total.toLocaleString('en-US')}`
    : '';
  return (
    <Notice icon="loading">
      <div class="spread">
        <span>Indexing the workspace…</span>
        <Link onClick={() => run('stop')}>Cancel</Link>
      </div>
      <ProgressBar label="Indexing" done={progress?.done} total={progress?.total} />
      {INDEX_WORDS[progress?.phase ?? 'finding'] + count}
    </Notice>
  );
}

function Indexed({ summary: { files, methods, warnings } }: { summary: IndexSummary }): JSX.Element {
  if (files === 0) {
    return (
      <Notice icon="warning">
        This workspace has no Java or Kotlin files. Open a project that has some, or check what your excludes leave out.
      </Notice>
    );
  }
  return (
    <Notice icon="check">
      {counted(methods, 'method')} in {counted(files, 'file')} indexed.
      {warnings.length > 0 && (
        <Disclosure label={counted(warnings.length, 'warning')}>{warnings.join('\n\n')}</Disclosure>
      )}
    </Notice>
  );
}
