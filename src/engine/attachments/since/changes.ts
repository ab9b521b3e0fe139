import type { ChangedPlace, Changes, Edit } from '../../../protocol/attachments';
import type { Difference } from './compare-file';

const DIFF_LINES = 4;
const LONGEST_LINE = 140;
/** An investigation travels whole with every update, so after a large change only the smallest keep their text. */
const PLACES_WITH_DIFF = 1000;

export type Attributed = Difference & { edit: Edit };

/** The form in which differences are saved. */
export function changesOf(since: string, differences: Attributed[]): Changes {
  const edits = new Map([...new Set(differences.map(({ edit }) => edit))].map((edit, index) => [edit, index]));
  const isTold = ({ isNew }: Difference): boolean => !isNew;
  const told = new Set(
    differences
      .filter(isTold)
      .sort((left, right) => left.size - right.size)
      .slice(0, PLACES_WITH_DIFF),
  );
  const places = differences.map((difference): ChangedPlace => {
    const { added, removed, edit, ...place } = difference;
    const lines = [...marked('-', removed), ...marked('+', added)];
    return { ...place, edit: edits.get(edit)!, ...(told.has(difference) && { diff: lines.join('\n') }) };
  });
  return { kind: 'changes', since, places, edits: [...edits.keys()] };
}

function marked(sign: string, lines: string[]): string[] {
  const shown = lines.slice(0, DIFF_LINES).map((line) => `${sign} ${line.slice(0, LONGEST_LINE)}`);
  return lines.length > DIFF_LINES ? [...shown, `${sign} …`] : shown;
}
