import type { Attachment, AttachmentRequest } from './attachments';

/** An investigation holds one thing in each. A test brings its own coverage, so it shares `run` with coverage files. */
export type Slot = 'run' | 'since' | 'pause';

const SLOTS: Record<Attachment['kind'] | Exclude<AttachmentRequest['kind'], 'kept'>, Slot> = {
  test: 'run',
  'failing-test': 'run',
  coverage: 'run',
  since: 'since',
  changes: 'since',
  pause: 'pause',
};

/** Undefined for a kind that a later release saved. */
export function slotOf(item: Attachment | AttachmentRequest): Slot | undefined {
  return SLOTS[item.kind === 'kept' ? item.attachment.kind : item.kind];
}
