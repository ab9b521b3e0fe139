import { estimateTokens } from '../../model/tokens';

export interface RatedLine {
  text: string;
  tokens: number;
  priority: number;
}

/**
 * Keeps text from closing the tags that mark it as data, and from posing as a chat template's own markers.
 * One sign is swapped for another, so the text takes as many tokens as before.
 */
export function asData(text: string): string {
  return text.replace(/<\/(?=\s*(report|source|notes)\s*>)|<\|(?=\w+\|>)/gi, '<\\');
}

/** The lines with the highest priorities that fit `room`, in their own order, with a marker in each gap. */
export function excerpt<Line extends RatedLine>(
  lines: readonly Line[],
  room: number,
  marker: (count: number, gapsBefore: number) => string,
): { text: string; gaps: Line[][] } {
  const kept = choose(lines, room, estimateTokens(marker(lines.length, lines.length)) + 1);
  const shown: string[] = [];
  const gaps: Line[][] = [];
  let gap: Line[] = [];
  lines.forEach((line, place) => {
    if (kept[place]) return void shown.push(line.text);
    gap.push(line);
    if (kept[place + 1] === false) return;
    shown.push(marker(gap.length, gaps.length));
    gaps.push(gap);
    gap = [];
  });
  return { text: shown.join('\n'), gaps };
}

function choose(lines: readonly RatedLine[], room: number, markerCost: number): boolean[] {
  const costed = lines.map(({ tokens, priority }, place) => ({ place, priority, cost: tokens + 1 }));
  const fitsWhole = costed.reduce((sum, { cost }) => sum + cost, 0) <= room;
  const kept = lines.map(() => fitsWhole);
  if (fitsWhole) return kept;
  let used = markerCost;
  costed.sort((a, b) => b.priority - a.priority);
  // A line that was refused may since have become a gap of its own, whose marker takes as much room.
  for (const { place, cost } of [...costed, ...costed]) {
    if (kept[place]) continue;
    // A line splits a gap in two, shortens it or closes it.
    const newGaps = Number(kept[place - 1] === false) + Number(kept[place + 1] === false) - 1;
    if (used + cost + newGaps * markerCost > room) continue;
    used += cost + newGaps * markerCost;
    kept[place] = true;
  }
  return kept;
}

/** Cuts text to at most `room` tokens, and shows where. */
export function shorten(text: string, room: number): string {
  if (estimateTokens(text) <= room) return text;
  let kept = [...text.slice(0, Math.max(0, room) * 8)];
  while (kept.length > 0 && estimateTokens(`${kept.join('')}...`) > room) {
    kept = kept.slice(0, Math.floor(kept.length * 0.93));
  }
  return kept.length > 0 ? `${kept.join('')}...` : '';
}

/** Divides `room` among `needs` by weight. What one does not need goes to the others. */
export function divideRoom(room: number, needs: readonly { tokens: number; weight: number }[]): number[] {
  const parts = needs.map(() => 0);
  let roomLeft = Math.max(0, room);
  let weightLeft = needs.reduce((sum, { weight }) => sum + weight, 0);
  const modestFirst = [...needs.entries()].sort(([, a], [, b]) => a.tokens / a.weight - b.tokens / b.weight);
  for (const [place, { tokens, weight }] of modestFirst) {
    const part = Math.min(tokens, roomLeft, Math.floor((roomLeft * weight) / weightLeft));
    parts[place] = part;
    roomLeft -= part;
    weightLeft -= weight;
  }
  return parts;
}
