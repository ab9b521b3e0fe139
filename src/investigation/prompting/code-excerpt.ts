import type { IndexedMethod } from '../../codebase/codebase';
import { estimateTokens } from '../../model/tokens';
import type { CodeSegment } from '../tools/get-code-segment';
import { divideRoom, excerpt, type RatedLine, shorten } from './excerpt';

export interface Exhibit {
  heading: string;
  segment: CodeSegment;
  /** Lines to keep before all others: the suspect lines, or the call that leads on. */
  focus?: number[];
  /** Its claim on the room, beside the others'. */
  weight?: number;
}

const LONGEST_LINE_TOKENS = 70;
const DOC_TOKENS = 45;
/** How much of a line's priority passes to the next line, and on from there. */
const NEARNESS = 0.6;

/** `Cart.add(String, int)`: tells overloads apart in few tokens. */
export function labelOf({ name, outline }: IndexedMethod): string {
  const hasParameters = outline.kind === 'method' || outline.kind === 'constructor';
  return hasParameters ? `${name}(${outline.parameterTypes.join(', ')})` : name;
}

/** Methods under their headings within `room`. Long ones are shown by their relevant lines. */
export function showMethods(exhibits: readonly Exhibit[], room: number): string {
  // A prompt is sized without its code first, often many times over.
  if (room <= 0)
    return exhibits.map(({ heading, segment }) => `### ${heading}\n${gapOf(segment.lines.length)}`).join('\n\n');
  const sections = exhibits.map((exhibit) => ({ ...exhibit, lines: rateLines(exhibit) }));
  const headings = sections.reduce((sum, { heading }) => sum + estimateTokens(`### ${heading}\n\n`), 0);
  const parts = divideRoom(
    room - headings,
    sections.map(({ lines, weight = 1 }) => ({
      tokens: lines.reduce((sum, { tokens }) => sum + tokens + 1, 0),
      weight,
    })),
  );
  return sections
    .map(({ heading, lines }, place) => {
      const { text } = excerpt(lines, parts[place] ?? 0, gapOf);
      return `### ${heading}\n${text}`;
    })
    .join('\n\n');
}

function gapOf(count: number): string {
  return `// ... ${count} lines left out`;
}

function rateLines({ segment, focus = [] }: Exhibit): RatedLine[] {
  const { lines, doc, bodyStart } = segment;
  const best = Math.max(1e-9, ...lines.slice(bodyStart).map(({ relevance }) => relevance));
  const own = lines.map(({ number, note, relevance }, place) => {
    if (focus.includes(number)) return 3;
    if (note) return 2;
    return place < bodyStart ? 0 : relevance / best;
  });
  const rated = lines.map((line, place) => {
    const near = [-3, -2, -1, 0, 1, 2, 3].map((step) => (own[place + step] ?? 0) * NEARNESS ** Math.abs(step));
    const isSignature = place < bodyStart && !/^@\w+(\(.*\))?$/.test(line.text.trim());
    return {
      ...printed(line.text, LONGEST_LINE_TOKENS, line.note && ` // <- ${line.note}`),
      priority: isSignature ? 1.5 : Math.max(...near),
    };
  });
  return doc ? [{ ...printed(`/** ${doc}`, DOC_TOKENS, ' */'), priority: 0.5 }, ...rated] : rated;
}

function printed(line: string, room: number, ending = ''): Omit<RatedLine, 'priority'> {
  const tokens = estimateTokens(line + ending);
  if (tokens <= room) return { text: line + ending, tokens };
  const text = shorten(line, room) + ending;
  return { text, tokens: estimateTokens(text) };
}

/** The lines of a method's body that say most about the report, in their own order, without their indentation. */
export function bestLines({ lines, bodyStart }: CodeSegment, count: number): string[] {
  // A method on one line has its body on the line of its signature.
  const body = bodyStart < lines.length ? lines.slice(bodyStart) : lines.slice(-1);
  return body
    .filter(({ text }) => /\w/.test(text))
    .sort((a, b) => Number(Boolean(b.note)) - Number(Boolean(a.note)) || b.relevance - a.relevance)
    .slice(0, count)
    .sort((a, b) => a.number - b.number)
    .map(({ text }) => text.trim());
}
