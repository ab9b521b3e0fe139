import type { Codebase } from '../../codebase/codebase';
import type { Attachment, AttachmentRequest } from '../../protocol/attachments';
import type { WorkspaceRoot } from '../../protocol/workspace';
import { attachCoverage } from './coverage-files';

export interface AttachContext {
  codebase: Codebase;
  roots: readonly WorkspaceRoot[];
  installDirectory: string;
  cacheDirectory: string;
  signal?: AbortSignal;
  onProgress(message: string): void;
}

/** A request that cannot be met gives a warning and no attachment, and the ranking goes on without it. */
export interface Attached {
  attachments: Attachment[];
  warnings: string[];
}

export async function attach(requests: readonly AttachmentRequest[], context: AttachContext): Promise<Attached> {
  const all: Attached = { attachments: [], warnings: [] };
  for (const request of requests) {
    const { attachments, warnings } = await attachOne(request, context);
    all.attachments.push(...attachments);
    all.warnings.push(...warnings);
  }
  return all;
}

function attachOne(request: AttachmentRequest, context: AttachContext): Promise<Attached> {
  switch (request.kind) {
    case 'coverage':
      return attachCoverage(request, context);
  }
}
