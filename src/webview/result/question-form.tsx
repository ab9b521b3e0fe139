import type { JSX } from 'preact';
import { send, useKept } from '../host';
import { Notice } from '../parts/notice';

interface QuestionFormProps {
  investigationId: string;
  question: string;
  isStarting: boolean;
}

/** The answer stays in its box, since the run that it starts may be refused or stopped. */
export function QuestionForm({ investigationId, question, isStarting }: QuestionFormProps): JSX.Element {
  const [answers, setAnswers] = useKept('answers', {});
  const text = answers[investigationId] ?? '';
  const isReady = text.trim() !== '' && !isStarting;
  function submit(event: Event): void {
    event.preventDefault();
    if (isReady) send({ type: 'answer', text });
  }
  return (
    <form class="stack callout" onSubmit={submit}>
      <Notice icon="question">
        <label for="answer">
          The agents ask: <span class="strong">{question}</span>
        </label>
      </Notice>
      <textarea
        id="answer"
        rows={2}
        value={text}
        placeholder="Your answer"
        onInput={(event) => setAnswers({ ...answers, [investigationId]: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
      />
      <button
        type="submit"
        class="button secondary"
        aria-disabled={!isReady}
        aria-keyshortcuts="Control+Enter Meta+Enter"
      >
        Answer and run again
      </button>
    </form>
  );
}
