import type { JSX } from 'preact';
import type { PanelState } from '../../protocol/panel-messages';
import { run } from '../host';
import { Link } from './controls';
import { Notice } from './notice';

/** Breakpoints outlive their suspect's row, and with it the button there. */
export function BreakpointsNotice({
  state: { breakpointsOn, investigation },
}: {
  state: PanelState;
}): JSX.Element | null {
  const hasButton = investigation?.suspects.some(({ id, chain }) => id === breakpointsOn && chain?.length);
  if (breakpointsOn === null || hasButton) return null;
  return (
    <div class="top">
      <Notice icon="debug-breakpoint">
        An earlier chain still has breakpoints. <Link onClick={() => run('removeBreakpoints')}>Remove breakpoints</Link>
      </Notice>
    </div>
  );
}
