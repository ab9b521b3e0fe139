import type { JSX } from 'preact';
import type { HistoryEntry } from '../../protocol/panel-messages';
import { run } from '../host';
import { IconButton } from '../parts/controls';
import { moveBetweenRows } from '../parts/list-keys';
import { Notice } from '../parts/notice';
import { Section } from '../parts/section';
import { historyLine } from '../wording';

export function HistorySection({
  entries,
  unreadable,
}: {
  entries: HistoryEntry[];
  unreadable: string[];
}): JSX.Element | null {
  if (entries.length + unreadable.length === 0) return null;
  return (
    <Section title="History" startsOpen>
      <ul onKeyDown={moveBetweenRows}>
        {entries.map((entry) => (
          <HistoryRow key={entry.id} entry={entry} />
        ))}
      </ul>
      <div class="inset stack">
        {unreadable.map((line) => (
          <Notice key={line} icon="warning">
            {line}
          </Notice>
        ))}
      </div>
    </Section>
  );
}

function HistoryRow({ entry }: { entry: HistoryEntry }): JSX.Element {
  const { id, title } = entry;
  return (
    <li class="row flat">
      <button type="button" class="row-main" title={title} onClick={() => run('reopen', id)}>
        <span class="ellipsis">{title}</span>
        <span class="ellipsis dim small">{historyLine(entry)}</span>
      </button>
      <div class="row-tools">
        <IconButton icon="refresh" label="Run again" onClick={() => run('rerun', id)} />
        <IconButton icon="copy" label="Copy as Markdown" onClick={() => run('copyMarkdown', id)} />
        <IconButton icon="trash" label="Delete" onClick={() => run('deleteInvestigation', id)} />
      </div>
    </li>
  );
}
