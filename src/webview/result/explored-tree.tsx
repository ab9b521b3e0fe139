import type { JSX } from 'preact';
import { viaPhrase } from '../../protocol/edge-kinds';
import type { ExploredStep, Inquiry, Standing } from '../../protocol/investigation';
import { standingOf } from '../../weighing/conclusion';
import { Icon } from '../parts/controls';
import { MethodLink, SuspectLines } from '../parts/names';

const OUTCOMES: Record<ExploredStep['outcome'] | 'blamed' | 'suspected', { icon: string; words: string }> = {
  blamed: { icon: 'target', words: 'Blamed' },
  suspected: { icon: 'question', words: 'Best lead' },
  chain: { icon: 'circle-filled', words: 'On the chain' },
  explored: { icon: 'circle', words: 'Explored' },
  'ruled-out': { icon: 'close', words: 'Ruled out' },
};

interface TreeProps {
  step: ExploredStep;
  /** The id of the method that the supervisor's chain ends in, and what the test has shown of it. */
  blamed?: string;
  standing: Standing;
}

/** Everything that the agents opened to test one hypothesis: the chain that won, and the branches that did not. */
export function ExploredTree({ inquiry }: { inquiry: Inquiry }): JSX.Element {
  return (
    <ul class="tree" aria-label="Explored methods">
      {inquiry.tree && <TreeNode step={inquiry.tree} blamed={inquiry.finding?.blamed} standing={standingOf(inquiry)} />}
    </ul>
  );
}

function outcomeOf({ step, blamed, standing }: TreeProps): keyof typeof OUTCOMES {
  if (step.outcome !== 'chain') return step.outcome;
  if (standing === 'refuted') return 'explored';
  if (step.id !== blamed) return 'chain';
  return standing === 'confirmed' || standing === 'elsewhere' ? 'blamed' : 'suspected';
}

function TreeNode(props: TreeProps): JSX.Element {
  const { step } = props;
  const outcome = outcomeOf(props);
  const { icon, words } = OUTCOMES[outcome];
  return (
    <li>
      <div class={`node is-${outcome}`}>
        <Icon name={icon} />
        <div>
          {step.via && <span class="dim">{viaPhrase(step)} </span>}
          <MethodLink method={step} line={step.line} />
          <p class="dim">
            <span class="outcome">{words}</span>. {step.reasoning}
          </p>
          <SuspectLines method={step} lines={step.suspectLines} />
        </div>
      </div>
      {step.children.length > 0 && (
        <ul>
          {step.children.map((child, index) => (
            <TreeNode key={index} {...props} step={child} />
          ))}
        </ul>
      )}
    </li>
  );
}
