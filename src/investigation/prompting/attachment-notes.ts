import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import { type Changes, changeWords, type Coverage, variablesNote } from '../../protocol/attachments';
import type { Investigation } from '../../protocol/investigation';

const LISTED_PLACES = 8;
const LISTED_CHANGES = 5;
const LISTED_LINES = 4;
const LONGEST_FAILURE = 300;

/** What the agents are told of the attachments, in notes whose last lines are dropped first when room is short. */
export function attachmentNotes(
  { attachments = [], candidates }: Pick<Investigation, 'attachments' | 'candidates'>,
  codebase: Codebase,
): string[] {
  const leaders = candidates.flatMap(({ id }) => codebase.method(id) ?? []);
  return attachments.flatMap((attachment) => {
    switch (attachment.kind) {
      case 'failing-test':
        return [
          `The test ${attachment.name} fails: ${attachment.failure.split('\n', 1)[0]!.slice(0, LONGEST_FAILURE)}`,
        ];
      case 'coverage':
        return coverageNotes(attachment, leaders);
      case 'changes':
        return changeNotes(attachment, leaders);
      case 'pause':
        return attachment.frames.map(variablesNote);
      default:
        return [];
    }
  });
}

function coverageNotes({ places, passingRuns }: Coverage, leaders: IndexedMethod[]): string[] {
  const linesById = new Map(places.map(({ id, lines }) => [id, lines]));
  const listed = leaders.flatMap(({ id, name, startLine }) => {
    const own = linesById.get(id)?.flatMap(([offset, , passing]) => (passing === 0 ? startLine + offset : [])) ?? [];
    if (own.length === 0 || passingRuns === 0) return own.length > 0 ? name : [];
    return `${name} (${own.slice(0, LISTED_LINES).join(', ')}${own.length > LISTED_LINES ? ', …' : ''})`;
  });
  const more = listed.length > LISTED_PLACES ? ' and more' : '';
  const opening = passingRuns > 0 ? 'Lines that only the failing run reached are in' : 'The failing run reached';
  return listed.length > 0 ? [`${opening}: ${listed.slice(0, LISTED_PLACES).join(', ')}${more}.`] : [];
}

function changeNotes(changes: Changes, leaders: IndexedMethod[]): string[] {
  const placesById = new Map(changes.places.map((place) => [place.id, place]));
  const notes = leaders.flatMap(({ id, name }) => {
    const place = placesById.get(id);
    return place ? [`${name}: ${changeWords(place, changes)}`, place.diff].filter(Boolean).join('\n') : [];
  });
  return [`It worked in ${changes.since}.`, ...notes.slice(0, LISTED_CHANGES)];
}
