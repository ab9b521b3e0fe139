import { comparison, counted } from '../../export/phrases';
import type { Slot } from '../../protocol/attachment-slots';
import { type Attachment, attachmentOf, type AttachmentRequest } from '../../protocol/attachments';

export interface AttachedRow {
  slot: Slot;
  icon: string;
  /** What Remove is said to remove. */
  subject: string;
  text: string;
  /** For a tooltip. */
  detail?: string;
}

/** One row for each slot: what was found, or else what was asked for. */
export function attachedRows(
  requests: readonly AttachmentRequest[],
  attachments: readonly Attachment[],
): AttachedRow[] {
  const revision = requests.find((request) => request.kind === 'since')?.revision;
  const since = comparison({ attachments: [...attachments] }) ?? (revision && `Worked in ${revision}`);
  const frames = attachmentOf(attachments, 'pause')?.frames;
  const values = frames && counted(frames.flatMap(({ variables }) => variables).length, 'value');
  const rows: (AttachedRow | undefined)[] = [
    testRow(requests, attachments) ?? coverageRow(requests, attachments),
    since ? { slot: 'since', icon: 'git-commit', subject: 'the last good version', text: since } : undefined,
    frames && { slot: 'pause', icon: 'debug', subject: 'the values', text: `${values} of the paused program` },
  ];
  return rows.filter((row) => row !== undefined);
}

function testRow(requests: readonly AttachmentRequest[], attachments: readonly Attachment[]): AttachedRow | undefined {
  const asked = requests.find((request) => request.kind === 'test')?.test;
  const [ran, coverage] = [attachmentOf(attachments, 'failing-test'), attachmentOf(attachments, 'coverage')];
  const row = { slot: 'run' as const, icon: 'beaker', subject: 'the test' };
  if (!ran) return asked ? { ...row, text: testName(asked), detail: asked } : undefined;
  const beside = coverage ? `, beside ${counted(coverage.passingRuns, 'passing test')}` : '';
  return { ...row, text: `${ran.name} failed${beside}.`, detail: ran.command };
}

/** An id is `path/CartTest.java#CartTest.adds()`. */
function testName(test: string): string {
  return /^[^#]*\.\w+#(.+)\.([^.(]+)\(.*\)$/.exec(test)?.slice(1).join('#') ?? test;
}

function coverageRow(
  requests: readonly AttachmentRequest[],
  attachments: readonly Attachment[],
): AttachedRow | undefined {
  const asked = requests.find((request) => request.kind === 'coverage');
  const read = attachmentOf(attachments, 'coverage');
  if (!asked && !read) return undefined;
  const row = { slot: 'run' as const, icon: 'coverage', subject: 'the coverage' };
  const { failing = [], passing = [] } = asked ?? {};
  const detail = [...failing, ...passing].join('\n');
  if (read) {
    return {
      ...row,
      text: `Coverage of ${read.failingRuns} failing and ${counted(read.passingRuns, 'passing run')}.`,
      detail,
    };
  }
  const named = (paths: string[], outcome: string): string[] =>
    paths.map((path) => `${path.replace(/.*[/\\]/, '')} (${outcome})`);
  return { ...row, text: [...named(failing, 'failed'), ...named(passing, 'passed')].join(', '), detail };
}
