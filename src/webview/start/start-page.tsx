import type { ComponentChildren, JSX } from 'preact';
import type { PanelState } from '../../protocol/panel-messages';
import { send } from '../host';
import { AgentsStatus } from '../parts/agents-status';
import { Button } from '../parts/controls';
import { IndexStatus } from '../parts/index-status';
import { HistorySection } from './history-section';
import { ReportForm, type ReportFormProps } from './report-form';

interface StartPageProps {
  state: PanelState;
  form: ReportFormProps;
  children: ComponentChildren;
}

export function StartPage({ state, form, children }: StartPageProps): JSX.Element {
  if (state.index.state === 'no-folder') {
    return (
      <div class="top">
        <h1>No folder is open</h1>
        <p>Open the folder of a Java or Kotlin project, then paste a bug report here.</p>
        <Button onClick={() => send({ type: 'open-folder' })}>Open Folder</Button>
      </div>
    );
  }
  return (
    <>
      <div class="top">
        <ReportForm {...form} starting={state.starting} attached={state.attached} />
        <IndexStatus index={state.index} />
        <AgentsStatus agents={state.agents} />
      </div>
      {children}
      <HistorySection entries={state.history} unreadable={state.unreadableHistory} />
    </>
  );
}
