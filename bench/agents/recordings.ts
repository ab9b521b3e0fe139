import type { Investigation } from '../../src/protocol/investigation';
import type { Method } from '../../src/protocol/method';

/** What a real model said on one case, without any text: enough to weigh its words again. */
export interface Recording {
  case: string;
  faulty: string[];
  /** Only the fields that the weighing reads, with short ids. */
  investigation: Investigation;
}

/** Beyond these, a candidate that no stage spoke of cannot reach the first ten. */
const KEPT_CANDIDATES = 20;
const KEPT_FIELDS = [
  ...['candidates', 'discovered', 'ruledOut', 'id', 'score', 'model', 'competence', 'screening', 'leans', 'lean'],
  ...['picks', 'methodIds', 'inquiries', 'origin', 'status', 'start', 'hypothesis', 'category', 'confidence'],
  ...['suspectLines', 'verdict', 'role', 'finding', 'blamed', 'chain'],
];

export function recordingOf(
  id: string,
  investigation: Investigation,
  isFaulty: (method: Method) => boolean,
): Recording {
  const { candidates, discovered, screening, picks, inquiries, ruledOut, model } = investigation;
  const words = JSON.stringify({ screening, picks, inquiries }, KEPT_FIELDS);
  const kept = [...candidates, ...discovered].filter(
    (method, place) => place < KEPT_CANDIDATES || isFaulty(method) || words.includes(JSON.stringify(method.id)),
  );
  const shortIds = new Map(kept.map(({ id }, place) => [id, String(place)]));
  const parts = { candidates: kept.map(({ id, score }) => ({ id, score })), discovered: [], ruledOut, model };
  const stripped = JSON.parse(JSON.stringify({ ...parts, screening, picks, inquiries }, KEPT_FIELDS), (key, value) => {
    if (typeof value === 'number') return Number(value.toPrecision(4));
    return typeof value === 'string' ? (shortIds.get(value) ?? (key === 'id' ? '' : value)) : value;
  });
  return { case: id, faulty: kept.filter(isFaulty).map(({ id }) => shortIds.get(id)!), investigation: stripped };
}
