import type { Investigation, Suspect } from '../../protocol/investigation';
import type { Method } from '../../protocol/method';
import type { PanelState } from '../../protocol/panel-messages';
import { percent } from '../../export/phrases';
import { verdictWords } from '../../export/standing';
import { openSuspects, suspectLines } from '../investigations/investigation-views';
import { stepReasoning } from './lens-plan';

/** A line with something to say on hover. A `declaration` is not highlighted, since no line of it is blamed. */
export interface LineMark {
  kind: 'suspect' | 'declaration' | 'step' | 'current-step';
  method: Method;
  line: number;
  heading: string;
  paragraphs: string[];
}

export function planMarks({ investigation, activeStep }: PanelState, file: string): LineMark[] {
  if (!investigation) return [];
  const steps = investigation.suspects.find(({ id }) => id === activeStep?.methodId)?.chain ?? [];
  const stepMarks = steps.map((step, index): LineMark => ({
    kind: index === activeStep?.index ? 'current-step' : 'step',
    method: step,
    line: step.line,
    heading: `Step ${index + 1} of ${steps.length}`,
    paragraphs: [stepReasoning(steps, index)],
  }));
  const suspectMarks = openSuspects(investigation).flatMap((suspect) => marksOf(suspect, investigation));
  return [...suspectMarks, ...stepMarks].filter(({ method }) => method.file === file);
}

function marksOf(suspect: Suspect, investigation: Investigation): LineMark[] {
  const { hypothesis, rank, score, reasons } = suspect;
  const confidence = investigation.match === 'good' ? `${percent(score)} likely` : 'a weak match';
  const verdict =
    hypothesis?.verdict && `The observer ${verdictWords(hypothesis.verdict)}: ${hypothesis.verdict.reasoning}`;
  const mark = {
    method: suspect,
    heading: `Suspect ${rank}, ${confidence}`,
    paragraphs: [hypothesis?.text, verdict, ...reasons].filter((text) => text !== undefined),
  };
  const lines = suspectLines(suspect, investigation);
  if (lines.length === 0) return [{ ...mark, kind: 'declaration', line: suspect.startLine }];
  return lines.map((line) => ({ ...mark, kind: 'suspect', line }));
}
