import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RankedFile } from '../../protocol/investigation';
import { send } from '../host';
import { moveBetweenRows } from '../parts/list-keys';
import { Wrapping } from '../parts/names';
import { Section } from '../parts/section';
import { splitPath } from '../wording';
import { useSteadyList } from './steady-list';
import { SuspectList, type SuspectListProps } from './suspect-list';

const VIEWS = ['Methods', 'Files'] as const;

export function SuspectsSection(props: SuspectListProps): JSX.Element {
  const [view, setView] = useState<(typeof VIEWS)[number]>('Methods');
  useEffect(() => setView('Methods'), [props.reveal]);
  const switcher = (
    <div class="switcher" role="group" aria-label="List">
      {VIEWS.map((name) => (
        <button key={name} type="button" aria-pressed={name === view} onClick={() => setView(name)}>
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <Section title="Suspects" startsOpen opensOn={props.reveal} tools={switcher}>
      {view === 'Methods' ? <SuspectList {...props} /> : <FileList files={props.investigation.files} />}
    </Section>
  );
}

function FileList({ files }: { files: RankedFile[] }): JSX.Element {
  const { rows, listProps } = useSteadyList(files, ({ file }) => file, []);
  return (
    <ol {...listProps} aria-label="Files" onKeyDown={moveBetweenRows}>
      {rows.map(({ key: file, item: { rank }, isStale }) => (
        <li key={file} data-key={file} class="row flat">
          <button type="button" class="row-main ranked" title={file} onClick={() => send({ type: 'open-file', file })}>
            <span class="rank">{isStale ? '–' : rank}</span>
            <span class="member">
              <Wrapping text={splitPath(file).name} />
            </span>
            <span class="under ellipsis from-start dim small">
              <bdi>{splitPath(file).folder}</bdi>
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
