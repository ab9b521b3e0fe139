import { type Slot, slotOf } from '../../protocol/attachment-slots';
import type { AttachmentRequest, CoverageRequest, KeptRequest } from '../../protocol/attachments';
import type { Investigation } from '../../protocol/investigation';

/** What an investigation starts from. A request whose attachments are kept beside it is not carried out again. */
export interface Start {
  /** Empty if an attachment is to stand in. */
  report: string;
  attach: AttachmentRequest[];
}

/** Changes are found afresh, since that is quick and the code moves on. A request that gave nothing is tried again. */
export function startOf({ report, attachments = [], asked }: Investigation): Start {
  const standIn = asked?.isWithoutReport ? { report } : {};
  const kept = attachments
    .filter((attachment) => slotOf(attachment) === 'run' || slotOf(attachment) === 'pause')
    .map((attachment): KeptRequest => ({ kind: 'kept', attachment, ...standIn }));
  return { report: asked?.isWithoutReport ? '' : report, attach: [...(asked?.attach ?? []), ...kept] };
}

/** What the engine has to do. */
export function dueRequests(attach: readonly AttachmentRequest[]): AttachmentRequest[] {
  const keptSlots = attach.filter(({ kind }) => kind === 'kept').map(slotOf);
  return attach.filter((request) => request.kind === 'kept' || !keptSlots.includes(slotOf(request)));
}

/** A request takes the place of what was in its slot, except that coverage files add up. */
export function withAttached(attach: readonly AttachmentRequest[], request: AttachmentRequest): AttachmentRequest[] {
  const earlier = attach.find((each) => each.kind === 'coverage');
  const added = request.kind === 'coverage' && earlier ? joined(earlier, request) : request;
  return [...withoutSlot(attach, slotOf(request)), added];
}

export function withoutSlot(attach: readonly AttachmentRequest[], slot: Slot | undefined): AttachmentRequest[] {
  return attach.filter((request) => slotOf(request) !== slot);
}

/** What an attachment brought as the report stays. A version that the report names must not come back by itself. */
export function startWithout(investigation: Investigation, slot: Slot): Start {
  const { report, attach } = startOf(investigation);
  const rest = withoutSlot(attach, slot);
  return {
    report: slot === 'run' ? investigation.report : report,
    attach: slot === 'since' ? [...rest, { kind: 'since', revision: null }] : rest,
  };
}

/** A file that is chosen again has the outcome that it was given last. */
function joined(earlier: CoverageRequest, later: CoverageRequest): CoverageRequest {
  const isOld = (path: string): boolean => ![...later.failing, ...later.passing].includes(path);
  return {
    kind: 'coverage',
    failing: [...earlier.failing.filter(isOld), ...later.failing],
    passing: [...earlier.passing.filter(isOld), ...later.passing],
  };
}
