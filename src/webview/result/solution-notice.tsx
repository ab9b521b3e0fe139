import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Method } from '../../protocol/method';
import { run } from '../host';
import { Link } from '../parts/controls';
import { MethodLink } from '../parts/names';
import { Notice } from '../parts/notice';

export function SolutionNotice({ solution }: { solution: Method }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone, and may have been far down the page.
  useEffect(() => {
    box.current?.scrollIntoView({ block: 'nearest' });
    if (document.hasFocus() && document.activeElement === document.body) box.current?.focus();
  }, [solution.id]);
  return (
    <div class="callout" ref={box} tabIndex={-1}>
      <Notice icon="pass">
        <p class="strong">
          Solved. The fault was in <MethodLink method={solution} line={solution.startLine} />
        </p>
        <Link onClick={() => run('proposeFix', solution.id)}>Propose a fix</Link> ·{' '}
        <Link onClick={() => run('takeBackSolution')}>Take it back</Link>
      </Notice>
    </div>
  );
}
