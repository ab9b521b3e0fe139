import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PanelState, PanelUpdate } from '../protocol/panel-messages';
import { FixSection } from './fix/fix-section';
import { loadDraft, run, saveDraft, useUpdates } from './host';
import { ProblemNotice } from './parts/notice';
import { ResultPage } from './result/result-page';
import type { Reveal } from './result/suspect-list';
import { isAddress } from './start/report-form';
import { StartPage } from './start/start-page';
import { announcement } from './wording';

export function App(): JSX.Element | null {
  const [state, setState] = useState<PanelState>();
  const [draft, setDraft] = useState(loadDraft);
  const [reveal, setReveal] = useState<Reveal>();
  const [focusRequests, setFocusRequests] = useState(0);

  useUpdates((update: PanelUpdate) => {
    switch (update.type) {
      case 'state':
        return setState((previous) => ({ ...previous, ...update.changes }) as PanelState);
      case 'focus-report':
        return setFocusRequests((count) => count + 1);
      case 'reveal-suspect':
        return setReveal({ methodId: update.methodId });
    }
  });

  useEffect(() => saveDraft(draft), [draft]);

  const investigationId = state?.investigation?.id;
  useEffect(() => {
    // The draft goes only once it is safe in an investigation, so that a report which fails is not lost.
    if (investigationId && (draft === state.investigation?.report || isAddress(draft))) setDraft('');
    setReveal(undefined);
    window.scrollTo(0, 0);
  }, [investigationId]);

  function editReport(report: string): void {
    setDraft(report);
    run('newInvestigation');
  }

  if (!state) return null;
  const fix = state.fix && <FixSection fix={state.fix} />;
  return (
    <main aria-label="Culprit">
      <div class="visually-hidden" role="status">
        {announcement(state)}
      </div>
      {state.problem && <ProblemNotice problem={state.problem} />}
      {state.investigation ? (
        <ResultPage
          key={investigationId}
          state={state}
          investigation={state.investigation}
          reveal={reveal}
          onEditReport={editReport}
        >
          {fix}
        </ResultPage>
      ) : (
        <StartPage state={state} form={{ draft, focusRequests, onDraft: setDraft }}>
          {fix}
        </StartPage>
      )}
    </main>
  );
}
