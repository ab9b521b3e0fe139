import type { Command } from 'commander';
import { resolve } from 'node:path';
import type { AttachmentRequest } from '../protocol/attachments';
import { collect, positiveInteger } from './option-values';

/** Also the inputs of the MCP tool. */
export interface AttachmentFlags {
  test?: string;
  testTimeout?: number;
  coverage?: string[];
  passingCoverage?: string[];
  since?: string | false;
}

export function withAttachmentOptions(command: Command): Command {
  return command
    .option(
      '--test <class#method>',
      "run a failing test with the project's Maven or Gradle, in a copy, for its coverage",
    )
    .option('--test-timeout <seconds>', 'the time limit of each build that --test runs (default: 300)', positiveInteger)
    .option('--coverage <file>', 'JaCoCo XML of a run that failed; may be repeated', collect)
    .option('--passing-coverage <file>', 'JaCoCo XML of a run that passed; may be repeated', collect)
    .option('--since <revision>', 'the last good version: a tag, a branch or a commit')
    .option('--no-since', 'do not take the last good version from the report');
}

/** Paths are relative to `folder`. */
export function attachmentRequestsOf(flags: AttachmentFlags, folder = '.'): AttachmentRequest[] {
  const { test, testTimeout, coverage = [], passingCoverage = [], since } = flags;
  const [failing, passing] = [coverage, passingCoverage].map((paths) => paths.map((path) => resolve(folder, path)));
  return [
    ...(test === undefined ? [] : [{ kind: 'test' as const, test, timeoutSeconds: testTimeout }]),
    ...(coverage.length + passingCoverage.length > 0
      ? [{ kind: 'coverage' as const, failing: failing!, passing: passing! }]
      : []),
    ...(since === undefined ? [] : [{ kind: 'since' as const, revision: since === false ? null : since }]),
  ];
}
