const QUESTION = 'Culprit asked: ';

/** The report to investigate next, once the user has answered the agents' question. */
export function withAnswer(report: string, question: string, answer: string): string {
  return `${report.trimEnd()}\n\n${QUESTION}${question}\nAnswer: ${answer.trim()}\n`;
}

/** The agents ask only once. */
export function hasAnswer(report: string): boolean {
  return report.includes(`\n${QUESTION}`);
}
