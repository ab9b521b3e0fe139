import type { JSX } from 'preact';
import { duration, percent } from '../../export/phrases';
import { type Investigation, STAGE_WORDS, type StageRecord } from '../../protocol/investigation';
import { run } from '../host';
import { Link } from '../parts/controls';
import { Notice } from '../parts/notice';
import { Section } from '../parts/section';

const STATUS_ICONS: Record<StageRecord['status'], string> = {
  pending: 'circle',
  running: 'loading',
  done: 'check',
  skipped: 'dash',
  failed: 'warning',
  stopped: 'debug-pause',
};

/** `warnings` are those that the top of the page has no room for. */
export function RunSection({
  investigation,
  warnings,
}: {
  investigation: Investigation;
  warnings: string[];
}): JSX.Element {
  const { stages, model } = investigation;
  const isNews = (detail: string, place: number): boolean =>
    stages.findIndex((stage) => stage.detail === detail) === place &&
    !investigation.warnings.some((warning) => warning.includes(detail));
  return (
    <Section title="Run details">
      <div class="details flush">
        <ol class="spaced" aria-label="Stages">
          {stages.map(({ name, status, milliseconds, detail }, place) => (
            <li key={name}>
              <Notice icon={STATUS_ICONS[status]}>
                <div class="spread">
                  <span class="strong">{STAGE_WORDS[name] ?? name}</span>
                  <span class="whole">{status === 'done' ? duration(milliseconds) : status}</span>
                </div>
                {detail && isNews(detail, place) && detail}
              </Notice>
            </li>
          ))}
        </ol>
        {model && (
          <p class="dim">
            The verdicts of {model.name} were given a weight of {percent(model.trust)}.{' '}
            <Link onClick={() => run('showModelRecords')}>Its record</Link>
          </p>
        )}
        {warnings.map((warning) => (
          <Notice key={warning} icon="warning">
            {warning}
          </Notice>
        ))}
      </div>
    </Section>
  );
}
