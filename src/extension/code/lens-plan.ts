import { editOf } from '../../protocol/attachments';
import type { Investigation, Suspect } from '../../protocol/investigation';
import type { ChainStep, Method } from '../../protocol/method';
import type { PanelState } from '../../protocol/panel-messages';
import { counted, percent } from '../../export/phrases';
import { alsoNeedsChanging } from '../../export/standing';
import { viaPhrase } from '../../protocol/edge-kinds';
import { inertLine } from '../inert-text';
import { openSuspects } from '../investigations/investigation-views';

/** A suspect with less is shown as under 1%. It stays in the panel, and does not clutter the code. */
const LEAST_CHANCE = 0.005;

export interface LensAction {
  title: string;
  /** Without the `culprit.` prefix. Empty for a lens that is only a label. */
  command: string;
  arguments?: unknown[];
  tooltip?: string;
}

/** The lenses above one line of a method. */
export interface LensRow {
  method: Method;
  line: number;
  actions: LensAction[];
}

/** Takes the place of a step's reasoning, which is its last action. */
export const STATEMENT_GONE: LensAction = {
  title: "This step's statement is gone",
  command: 'rerun',
  tooltip: 'Run the report again',
};

/** The rows for one file. On the way to the chain's own suspect, other suspects' actions give way to the steps. */
export function planLenses(state: PanelState, file: string): LensRow[] {
  const { investigation, activeStep } = state;
  if (!investigation) return [];
  const stepped = investigation.suspects.find(({ id }) => id === activeStep?.methodId);
  const steps = stepped?.chain ?? [];
  const stepRows = steps.map((step, index) => ({
    method: step,
    line: step.line,
    actions: stepActions(steps, index, state),
  }));
  const givesWay = (suspect: Suspect): boolean =>
    steps.some(({ id, line }) => id === suspect.id && (suspect !== stepped || line === suspect.startLine));
  const { solution } = investigation;
  const solutionRows = solution
    ? [{ method: solution, line: solution.startLine, actions: solutionActions(solution) }]
    : [];
  const suspectRows = openSuspects(investigation)
    .filter(({ id }) => id !== solution?.id)
    .filter((suspect) => (suspect === stepped || isWorthLens(suspect)) && !givesWay(suspect))
    .map((suspect) => ({ method: suspect, line: suspect.startLine, actions: suspectActions(suspect, investigation) }));
  return [...solutionRows, ...suspectRows, ...stepRows].filter(({ method }) => method.file === file);
}

function isWorthLens({ rank, score, hypothesis }: Suspect): boolean {
  return rank === 1 || score >= LEAST_CHANCE || (hypothesis !== undefined && hypothesis.category !== 'low');
}

function solutionActions({ id }: Method): LensAction[] {
  return [
    { title: 'Solved', command: '' },
    { title: 'Take it back', command: 'takeBackSolution' },
    { title: 'Propose a fix', command: 'proposeFix', arguments: [id] },
  ];
}

function suspectActions(suspect: Suspect, { match, attachments, solution }: Investigation): LensAction[] {
  const on = (title: string, command: string): LensAction => ({ title, command, arguments: [suspect.id] });
  const confidence = match === 'good' ? percent(suspect.score) : 'weak match';
  const steps = suspect.chain?.length ?? 0;
  const role = alsoNeedsChanging(suspect.hypothesis) ? ' · also needs changing' : '';
  const steering = [on('Dig deeper', 'digDeeper'), on('Not this', 'ruleOut'), on('This was it', 'markSolution')];
  return [
    {
      ...on(`Suspect ${suspect.rank} · ${confidence}${role}`, 'showSuspect'),
      tooltip: 'Show the reasons in the panel',
    },
    ...(steps > 1 ? [on(`Follow the chain (${counted(steps, 'step')})`, 'startChain')] : []),
    ...(editOf(attachments, suspect.id) ? [on('Show the change', 'showChange')] : []),
    ...(solution ? [] : steering),
    on('Propose a fix', 'proposeFix'),
  ];
}

function stepActions(steps: ChainStep[], index: number, { activeStep, breakpointsOn }: PanelState): LensAction[] {
  const reasoning = stepReasoning(steps, index);
  return [
    { title: `Step ${index + 1} of ${steps.length}`, command: 'goToStep', tooltip: 'Go to another step' },
    ...(index > 0 ? [{ title: 'Previous', command: 'previousStep', arguments: [index] }] : []),
    ...(index < steps.length - 1 ? [{ title: 'Next', command: 'nextStep', arguments: [index] }] : []),
    breakpointsOn === activeStep?.methodId
      ? { title: 'Remove breakpoints', command: 'removeBreakpoints' }
      : { title: 'Set breakpoints', command: 'setBreakpoints' },
    { title: 'End', command: 'endChain' },
    { title: inertLine(reasoning), command: 'showSuspect', arguments: [activeStep?.methodId], tooltip: reasoning },
  ];
}

/** Without a model a step may have no reasoning of its own; the edge that leads on is then the reason to be here. */
export function stepReasoning(steps: readonly ChainStep[], index: number): string {
  const [step, next] = [steps[index], steps[index + 1]];
  if (step?.reasoning) return step.reasoning;
  return step && next ? `${step.name} ${viaPhrase(next)} ${next.name}` : 'The chain ends here.';
}
