import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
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
  const [reveal, setReveal] = useState<Reveal>();
  const [focusRequests, setFocusRequests] = useState(0);

  useUpdates((update: PanelUpdate) => {
    switch (update.type) {
      case 'state':
        return setState((previous) => ({ ...previous, ...update.changes }) as PanelState);
      case 'focus-report':
        setDrafts((present) => (update.draft ? withOnTop(present, update.draft) : present));
        return setFocusRequests((count) => count + 1);
      case 'draft-taken':
        return setDrafts((present) => withoutDraft(present, update.draft));
      case 'reveal-suspect':
        return setReveal({ methodId: update.methodId });
    }
  });

  const investigationId = state?.investigation?.id;
  useEffect(() => {
    setReveal(undefined);
    window.scrollTo(0, 0);
  }, [investigationId]);

  function submit(draft: string): void {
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
          <ResultPage key={investigationId} state={state} investigation={state.investigation} reveal={reveal}>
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
