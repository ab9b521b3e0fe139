import { viaPhrase } from '../protocol/edge-kinds';
import type { Hypothesis, Investigation, Suspect } from '../protocol/investigation';
import type { ChainStep } from '../protocol/method';
import { codeSpan, plainText } from './markdown-text';
import { caveat, comparison, effortSpent, furtherWarnings, partsUnderstood, percent } from './phrases';
import { hypothesisWords, ownHypotheses, verdictWords } from './standing';

/** An investigation as a comment for its ticket. The report itself is left out, since the ticket has it. */
export function investigationToMarkdown(investigation: Investigation): string {
  const { title, suspects, candidates, discovered, ruledOut, solution } = investigation;
  const warning = caveat(investigation);
  const understood = partsUnderstood(investigation.evidence);
  const dismissed = [...candidates, ...discovered]
    .filter(({ id }) => ruledOut.includes(id))
    .map(({ name }) => codeSpan(name));
  const blocks = [
    `## Suspects: ${plainText(title)}`,
    solution && `The fault was in **${codeSpan(solution.name)}**, in ${codeSpan(solution.file)}.`,
    warning && `**${warning}**`,
    plainText(comparison(investigation) ?? ''),
    understood && plainText(understood),
    ...suspects.map(suspectItem),
    ...ownHypotheses(investigation).map(
      ({ text, words, notes }) =>
        `The user's hypothesis (${plainText(words)}): ${plainText(text)}${notes.map((note) => `\n> ${plainText(note)}`).join('')}`,
    ),
    investigation.question && `The agents ask: ${plainText(investigation.question)}`,
    dismissed.length > 0 && `Ruled out: ${dismissed.join(', ')}.`,
    ...furtherWarnings(investigation).map((text) => `> ${plainText(text)}`),
    `_Located by Culprit. ${plainText(effortSpent(investigation))}_`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function suspectItem({ rank, name, file, startLine, score, reasons, hypothesis, chain = [] }: Suspect): string {
  const marker = `${rank}. `;
  const details = [
    ...(reasons.length > 0 ? [`- Why: ${plainText(reasons.join('; '))}`] : []),
    ...(hypothesis ? hypothesisItems(hypothesis) : []),
    ...(chain.length > 1 ? ['- Chain:', ...chain.map(stepItem)] : []),
  ];
  return [
    `${marker}**${codeSpan(name)}** in ${codeSpan(`${file}:${startLine}`)} (${plainText(percent(score))})`,
    ...details.map((line) => ' '.repeat(marker.length) + line),
  ].join('\n');
}

function hypothesisItems(hypothesis: Hypothesis): string[] {
  const { text, suspectLines, verdict } = hypothesis;
  return [
    `- Hypothesis (${hypothesisWords(hypothesis)}): ${plainText(text)}`,
    ...(suspectLines.length > 0 ? [`- Suspect lines: ${suspectLines.join(', ')}`] : []),
    ...(verdict ? [`- The observer ${verdictWords(verdict)}: ${plainText(verdict.reasoning)}`] : []),
  ];
}

function stepItem({ via, detail, name, line, reasoning }: ChainStep, index: number): string {
  const step = `${via ? `${plainText(viaPhrase({ via, detail }))} ` : ''}${codeSpan(name)}, line ${line}`;
  return `  ${index + 1}. ${step}${reasoning ? `: ${plainText(reasoning)}` : ''}`;
}
