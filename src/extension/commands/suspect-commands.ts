import { vscode } from '../editor-api';
import { viaPhrase } from '../../protocol/edge-kinds';
import type { Steering } from '../../protocol/investigation';
import { chainOf } from '../code/chain-stepper';
import { inertLine } from '../inert-text';
import { solvedAlready } from '../investigations/case';
import type { Commands, Services } from '../services';
import { notInMethod, pick } from './suspect-choice';

export function steeringCommands({
  choice,
  investigator,
  panel,
}: Pick<Services, 'choice' | 'investigator' | 'panel'>): Commands {
  async function steer(steering: Steering): Promise<void> {
    await panel.reveal();
    await investigator.steer(steering);
  }

  return {
    showSuspect: async (id) => panel.reveal({ type: 'reveal-suspect', methodId: (await choice.suspect(id)).id }),
    ruleOut: async (id) => steer({ kind: 'rule-out', methodId: (await choice.suspect(id)).id }),
    async digDeeper(id) {
      const methodId = typeof id === 'string' ? id : (await choice.methodAtCursor())?.id;
      if (!methodId) throw notInMethod();
      await steer({ kind: 'dig-deeper', methodId });
    },
    async testHypothesis() {
      const { title, solution } = choice.investigation;
      if (solution) throw solvedAlready(solution);
      const text = await vscode.window.showInputBox({
        title: inertLine(title, 60),
        prompt: 'What do you think is wrong? Name a method if you can.',
        ignoreFocusOut: true,
      });
      if (text?.trim()) await steer({ kind: 'hypothesis', text });
    },
    async markSolution(id) {
      const place = await choice.anyPlace(id);
      await Promise.all([investigator.solve(place), panel.reveal()]);
    },
    takeBackSolution: () => investigator.solve(undefined),
  };
}

export function chainCommands({
  breakpoints,
  choice,
  stepper,
}: Pick<Services, 'breakpoints' | 'choice' | 'stepper'>): Commands {
  const stepNumber = (given: unknown): number | undefined => (typeof given === 'number' ? given : undefined);
  return {
    startChain: async (id) => stepper.goTo(await choice.suspect(id), 0),
    nextStep: (from) => stepper.move(1, stepNumber(from)),
    previousStep: (from) => stepper.move(-1, stepNumber(from)),
    async goToStep() {
      const suspect = stepper.suspect ?? (await choice.suspect(undefined));
      const items = chainOf(suspect).map(({ name, via, detail, reasoning }, index) => ({
        label: `${index + 1}. ${inertLine(via ? `${viaPhrase({ via, detail })} ${name}` : name)}`,
        detail: reasoning && inertLine(reasoning),
        index,
      }));
      await stepper.goTo(suspect, (await pick(items, 'Choose a step')).index);
    },
    endChain: () => stepper.end(),
    setBreakpoints: async (id) =>
      breakpoints.set(await choice.suspect(typeof id === 'string' ? id : stepper.suspect?.id)),
    removeBreakpoints: () => breakpoints.remove(),
  };
}
