import type { JSX } from 'preact';
import { duration, effortSpent, percent } from '../../export/phrases';
import type { Investigation, StageRecord } from '../../protocol/investigation';
import { Notice } from '../parts/notice';
import { Section } from '../parts/section';
import { STAGE_WORDS } from '../wording';

const STATUS_ICONS: Record<StageRecord['status'], string> = {
  pending: 'circle',
  running: 'loading',
  done: 'check',
  skipped: 'dash',
  failed: 'warning',
  stopped: 'debug-pause',
};

export function RunSection({ investigation }: { investigation: Investigation }): JSX.Element {
  const { stages, model, warnings } = investigation;
  return (
    <Section title="Run details">
      <div class="details flush">
        <ol class="spaced" aria-label="Stages">
          {stages.map(({ name, status, milliseconds, detail }) => (
            <li key={name}>
              <Notice icon={STATUS_ICONS[status]}>
                <div class="spread">
                  <span class="strong">{STAGE_WORDS[name]}</span>
                  <span class="whole">{status === 'done' ? duration(milliseconds) : status}</span>
                </div>
                {detail}
              </Notice>
            </li>
          ))}
        </ol>
        <p class="dim">
          {effortSpent(investigation)} {model && `Its verdicts were given a weight of ${percent(model.trust)}.`}
        </p>
        {warnings.map((warning) => (
          <Notice key={warning} icon="warning">
            {warning}
          </Notice>
        ))}
      </div>
    </Section>
  );
}
