import { viaPhrase } from '../protocol/edge-kinds';
import type { Investigation, Suspect } from '../protocol/investigation';
import type { ChainStep } from '../protocol/method';
import { caveat, comparison, effortSpent, partsUnderstood, percent } from './phrases';
import { hypothesisWords, ownHypotheses, verdictWords } from './standing';

/** An investigation for a terminal, where `file:line` is a link. */
export function investigationToText(investigation: Investigation): string {
  const blocks = [
    caveat(investigation),
    comparison(investigation),
    partsUnderstood(investigation.evidence),
    ...investigation.suspects.map(suspectBlock),
    ...ownHypotheses(investigation).map(({ text, words, notes }) =>
      [`Your hypothesis (${words}): ${text}`, ...notes].join('\n'),
    ),
    investigation.question &&
      `The agents ask: ${investigation.question}\nAdd the answer to the report and run it again.`,
    effortSpent(investigation),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function suspectBlock({ rank, name, file, startLine, score, reasons, hypothesis, lines, chain = [] }: Suspect): string {
  const details = [
    `${file}:${hypothesis?.suspectLines[0] ?? lines?.[0] ?? startLine}`,
    reasons.length > 0 && `Why: ${reasons.join('; ')}`,
    hypothesis && `Hypothesis (${hypothesisWords(hypothesis)}): ${hypothesis.text}`,
    hypothesis?.verdict && `The observer ${verdictWords(hypothesis.verdict)}: ${hypothesis.verdict.reasoning}`,
    chain.length > 1 && `Chain: ${chain.map(stepText).join(' ')}`,
  ];
  return [
    `${String(rank).padStart(2)}. ${name}  ${percent(score)}`,
    ...details.flatMap((detail) => (detail ? [`    ${detail.replace(/\s*\n\s*/g, ' ')}`] : [])),
  ].join('\n');
}

function stepText({ via, detail, name, line }: ChainStep): string {
  return `${via ? `→ ${viaPhrase({ via, detail })} ` : ''}${name}:${line}`;
}
