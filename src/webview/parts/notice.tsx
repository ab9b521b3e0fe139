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
