import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { PanelState, PanelUpdate } from '../protocol/panel-messages';
import { FixSection } from './fix/fix-section';
import { run, useKept, useUpdates } from './host';
import { BreakpointsNotice } from './parts/breakpoints-notice';
import { MovedLinesContext } from './parts/names';
import { ProblemNotice } from './parts/notice';
import { ResultPage } from './result/result-page';
import type { Reveal } from './result/suspect-list';
import { withOnTop, withoutDraft } from './start/drafts';
import { isAddress } from './start/report-form';
import { StartPage } from './start/start-page';
import { announcement } from './wording';

export function App(): JSX.Element | null {
  const [state, setState] = useState<PanelState>();
  const [drafts, setDrafts] = useKept('drafts', []);
  const submitted = useRef<{ draft: string; known: string[] } | undefined>(undefined);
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

  const investigationId = state?.investigation?.id;
  useEffect(() => {
    // The draft goes only once it is safe in an investigation, so that a report which fails is not lost.
    if (state?.investigation && !submitted.current?.known.includes(state.investigation.id)) {
      const sent = submitted.current?.draft ?? '';
      setDrafts(withoutDraft(drafts, isAddress(sent) ? sent : state.investigation.report));
    }
    submitted.current = undefined;
    setReveal(undefined);
    window.scrollTo(0, 0);
  }, [investigationId]);

  function editReport(report: string): void {
    setDrafts(withOnTop(drafts, report));
    run('newInvestigation');
  }

  function submit(draft: string): void {
    submitted.current = { draft, known: state?.history.map(({ id }) => id) ?? [] };
    run(isAddress(draft) ? 'locateFromIssue' : 'locate', draft);
  }

  if (!state) return null;
  const onEitherPage = (
    <>
      <BreakpointsNotice state={state} />
      {state.fix && <FixSection fix={state.fix} />}
    </>
  );
  // The index says itself why it failed.
  const isTold = state.index.state === 'failed' && state.index.message === state.problem?.message;
  return (
    <MovedLinesContext.Provider value={state.movedLines}>
      <main aria-label="Culprit">
        <div class="visually-hidden" role="status">
          {announcement(state)}
        </div>
        {state.problem && !isTold && <ProblemNotice problem={state.problem} />}
        {state.investigation ? (
          <ResultPage
            key={investigationId}
            state={state}
            investigation={state.investigation}
            reveal={reveal}
            onEditReport={editReport}
          >
            {onEitherPage}
          </ResultPage>
        ) : (
          <StartPage state={state} form={{ drafts, focusRequests, onDrafts: setDrafts, onSubmit: submit }}>
            {onEitherPage}
          </StartPage>
        )}
      </main>
    </MovedLinesContext.Provider>
  );
}
