import type { Codebase } from '../../codebase/codebase';
import type { Attachment, Coverage } from '../../protocol/attachments';

const LISTED_PLACES = 8;

/** What the agents are told of the attachments, in notes whose last lines are dropped first when room is short. */
export function attachmentNotes(attachments: readonly Attachment[], codebase: Codebase): string[] {
  return attachments.flatMap((attachment) => {
    switch (attachment.kind) {
      case 'failing-test':
        return [`The test ${attachment.name} fails: ${attachment.failure.split('\n', 1)[0]}`];
      case 'coverage':
        return coverageNotes(attachment, codebase);
      default:
        return [];
    }
  });
}

function coverageNotes({ places, passingRuns }: Coverage, codebase: Codebase): string[] {
  const names = places.flatMap(({ id, lines }) => {
    const place = codebase.method(id);
    const isTelling = place && !codebase.file(place.file)?.isTest && lines.some(([, , passing]) => passing === 0);
    return isTelling ? [place.name] : [];
  });
  const more = names.length > LISTED_PLACES ? ` and ${names.length - LISTED_PLACES} more` : '';
  const opening = passingRuns > 0 ? 'Lines that only the failing run reached are in' : 'The failing run reached';
  return names.length > 0 ? [`${opening}: ${names.slice(0, LISTED_PLACES).join(', ')}${more}.`] : [];
}
