import type { ComponentChildren, JSX } from 'preact';
import type { Problem } from '../../protocol/panel-messages';
import { run, send } from '../host';
import { Icon, IconButton, Link } from './controls';

const TONES: Record<string, string> = { warning: 'warning', error: 'error', pass: 'passed' };

/** One line of status: an icon and a sentence. */
export function Notice({ icon, children }: { icon: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="notice">
      <Icon name={icon} class={TONES[icon]} />
      <div>{children}</div>
    </div>
  );
}

/** Something that is under way, and the Stop that ends it and nothing else. */
export function WorkNotice({ onStop, children }: { onStop(): void; children: ComponentChildren }): JSX.Element {
  return (
    <Notice icon="loading">
      <div class="spread">
        <span>{children}</span>
        <Link title="Stop, and keep what was found" onClick={onStop}>
          Stop
        </Link>
      </div>
    </Notice>
  );
}

export function ProblemNotice({ problem: { message, remedy } }: { problem: Problem }): JSX.Element {
  return (
    <div class="problem notice">
      <Icon name="error" class="error" />
      <div role="alert">
        {message} {remedy && <Link onClick={() => run(remedy.command)}>{remedy.label}</Link>}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => send({ type: 'dismiss-problem' })} />
    </div>
  );
}
