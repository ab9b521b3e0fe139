import type { Codebase } from '../../codebase/codebase';
import type { Attachment, AttachmentRequest, SinceRequest } from '../../protocol/attachments';
import { CulpritError } from '../../protocol/errors';
import type { WorkspaceRoot } from '../../protocol/workspace';
import { attachCoverage } from './coverage-files';
import { attachFailingTest } from './failing-test';
import { attachNamedVersion, attachSince } from './since/attach-since';

export interface AttachContext {
  codebase: Codebase;
  /** As the user gave it, which may be empty. */
  report: string;
  roots: readonly WorkspaceRoot[];
  useHistory?: boolean;
  includeTests?: boolean;
  installDirectory: string;
  cacheDirectory: string;
  /** The model server's, which no command may see. */
  token?: string;
  signal?: AbortSignal;
  onProgress(message: string): void;
}

/** A request that cannot be met gives a warning and no attachment, and the ranking goes on without it. */
export interface Attached {
  attachments: Attachment[];
  warnings: string[];
  /** What stands in for the report if the user gave none. */
  report?: string;
}

export async function attach(requests: readonly AttachmentRequest[], context: AttachContext): Promise<Attached> {
  if (['test', 'coverage'].every((kind) => requests.some((request) => request.kind === kind))) {
    throw new CulpritError(
      'input',
      'A test that is run brings its own coverage. Give the test or coverage files, not both.',
    );
  }
  // A mistyped revision should be refused before a build is run.
  const since = requests.findLast((request) => request.kind === 'since');
  const all = await (since ? attachSince(since, context) : attachNamedVersion(context));
  for (const request of requests) {
    if (request.kind === 'since') continue;
    const { attachments, warnings, report } = await attachOne(request, context);
    all.attachments.push(...attachments);
    all.warnings.push(...warnings);
    all.report ??= report;
  }
  return all;
}

async function attachOne(request: Exclude<AttachmentRequest, SinceRequest>, context: AttachContext): Promise<Attached> {
  switch (request.kind) {
    case 'test':
      return attachFailingTest(request, context);
    case 'coverage':
      return attachCoverage(request, context);
    case 'kept':
      return { attachments: [request.attachment], warnings: [], report: request.report };
  }
}
