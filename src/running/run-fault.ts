import { readFailures } from './results/printed-results';
import type { CommandResult } from './scratch/scratch';

const LONGEST_SUMMARY = 600;

/** Why a test gave no coverage, in the user's words. The investigation can go on without it. */
export class RunFault extends Error {}

/** The words of a build's output that say what went wrong. */
export function summaryOf({ output, exitCode, timedOut }: CommandResult): string {
  if (timedOut) return 'it ran into its time limit.';
  const compileErrors = readFailures(output).flatMap(({ kind, printed }) => (kind === 'compile' ? printed : []));
  const ofGradle = /^\* What went wrong:\n([^]*?)\n\n/m.exec(output)?.[1];
  const ofMaven = output.match(/(?<=^\[(?:ERROR|FATAL)\] +)\S.*/gm)?.slice(0, 2);
  const lastLines = output
    .replace(/^Picked up .*/gm, '')
    .trim()
    .split('\n')
    .slice(-3);
  const summary = compileErrors.slice(0, 3).join('; ') || (ofGradle ?? (ofMaven ?? lastLines).join(' '));
  return summary.replace(/\s+/g, ' ').slice(0, LONGEST_SUMMARY) || `it ended with the exit code ${exitCode}.`;
}
