import type { JSX } from 'preact';
import { percent, VIA_PHRASES } from '../../export/phrases';
import type { ExploredStep } from '../../protocol/investigation';
import { Icon } from '../parts/controls';
import { MethodLink, SuspectLines } from '../parts/names';

const OUTCOMES: Record<ExploredStep['outcome'] | 'blamed', { icon: string; words: string }> = {
  blamed: { icon: 'target', words: 'Blamed' },
  chain: { icon: 'circle-filled', words: 'On the chain' },
  explored: { icon: 'circle', words: 'Explored' },
  'ruled-out': { icon: 'close', words: 'Ruled out' },
};

interface TreeProps {
  step: ExploredStep;
  /** The id of the method that the supervisor blamed. */
  blamed?: string;
}

/** Everything that the agents opened to test one hypothesis: the chain that won, and the branches that did not. */
export function ExploredTree(props: TreeProps): JSX.Element {
  return (
    <ul class="tree" aria-label="Explored methods">
      <TreeNode {...props} />
    </ul>
  );
}

function TreeNode({ step, blamed }: TreeProps): JSX.Element {
  const outcome = step.outcome === 'chain' && step.id === blamed ? 'blamed' : step.outcome;
  const { icon, words } = OUTCOMES[outcome];
  return (
    <li>
      <div class={`node is-${outcome}`}>
        <Icon name={icon} />
        <div>
          {step.via && <span class="dim">{VIA_PHRASES[step.via]} </span>}
          <MethodLink method={step} line={step.line} />
          <p class="dim">
            <span class="outcome">{words}</span>, {percent(step.confidence)}. {step.reasoning}
          </p>
          <SuspectLines method={step} lines={step.suspectLines} />
        </div>
      </div>
      {step.children.length > 0 && (
        <ul>
          {step.children.map((child, index) => (
            <TreeNode key={index} step={child} blamed={blamed} />
          ))}
        </ul>
      )}
    </li>
  );
}
