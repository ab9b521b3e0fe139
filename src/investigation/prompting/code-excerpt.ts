import { estimateTokens } from '../../model/tokens';
import { sumOf } from '../../ranking/collections';
import type { CodeLine, CodeSegment } from '../tools/get-code-segment';
import { wordsIn } from '../tools/declarations';
import { divideRoom, excerpt, type RatedLine, shorten } from './excerpt';

export interface Exhibit {
  heading: string;
  segment: CodeSegment;
  /** Lines to keep before all others, with the conditions that they stand under: those cited, or a call that leads on. */
  focus?: number[];
  /** What is said of this method. The lines that use a name from it come next. */
  claim?: string;
  /** Lines that the model has asked to see. */
  expanded?: number[];
  /** Its claim on the room, beside the others'. */
  weight?: number;
  /** The most tokens that it may take, however much room there is. */
  most?: number;
}

/** Lines in a row that were left out. */
export interface Gap {
  methodId: string;
  lines: number[];
}

type ShownLine = RatedLine & { number?: number };

const LONGEST_LINE_TOKENS = 70;
const DOC_TOKENS = 45;
/** How much of a line's priority passes to the next line, and on from there. */
const NEARNESS = 0.6;
/** A comment shares words with a report sooner than code does, and cannot be the fault. */
const COMMENT_SHARE = 0.3;
const COMMENT = /^\s*(\/[/*]|\*( |\/|$))/;
/** A line that only matches the report's words has at most 1. */
const PRIORITY = {
  focus: 4,
  condition: 3,
  expanded: 2.5,
  noted: 2,
  claimed: 1.5,
  signature: 2.8,
  around: 0.9,
  doc: 0.5,
};

/** Methods under their headings within `room`. Long ones are shown by their relevant lines. */
export function showMethods(
  exhibits: readonly Exhibit[],
  room: number,
  { numbersGaps = false } = {},
): { text: string; gaps: Gap[] } {
  const gaps: Gap[] = [];
  const marker = (count: number, gapsBefore: number): string =>
    `// ... ${numbersGaps ? `gap ${gaps.length + gapsBefore + 1}: ` : ''}${count} lines left out`;
  // A prompt is sized without its code first, often many times over.
  if (room <= 0) {
    const bare = exhibits.map(({ heading, segment }) => `### ${heading}\n${marker(segment.lines.length, 0)}`);
    return { text: bare.join('\n\n'), gaps };
  }
  const sections = exhibits.map((exhibit) => ({ ...exhibit, lines: rateLines(exhibit) }));
  const parts = divideRoom(
    room - sumOf(sections, ({ heading }) => estimateTokens(`### ${heading}\n\n`)),
    sections.map(({ lines, weight = 1, most = Infinity }) => {
      const needed = sumOf(lines, ({ tokens }) => tokens + 1);
      const cited = sumOf(lines, ({ tokens, priority }) => (priority >= PRIORITY.condition ? 2 * tokens : 0));
      return { tokens: Math.min(needed, most + cited), weight };
    }),
  );
  const texts = sections.map(({ heading, segment, lines }, place) => {
    const shown = excerpt(lines, parts[place] ?? 0, marker);
    for (const gap of shown.gaps) {
      gaps.push({ methodId: segment.method.id, lines: gap.flatMap(({ number }) => number ?? []) });
    }
    return `### ${heading}\n${shown.text}`;
  });
  return { text: texts.join('\n\n'), gaps };
}

function rateLines({ segment, focus = [], claim = '', expanded = [] }: Exhibit): ShownLine[] {
  const { lines, doc, bodyStart, surroundings = [] } = segment;
  const relevances = relevancesOf(lines);
  const best = Math.max(1e-9, ...relevances.slice(bodyStart));
  const claimed = new Set(wordsIn(claim).filter((word) => /.[A-Z_]/.test(word)));
  const own = lines.map(({ number, note, text }, place) => {
    if (focus.includes(number)) return PRIORITY.focus;
    if (note) return PRIORITY.noted;
    if (place < bodyStart) return 0;
    // Each name brings one line, or one that is used throughout would bring them all.
    const isClaimed = !COMMENT.test(text) && wordsIn(text).filter((word) => claimed.delete(word)).length > 0;
    return isClaimed ? PRIORITY.claimed : relevances[place]! / best;
  });
  const conditions = new Set(own.flatMap((priority, place) => (priority > 1 ? openersOf(place, lines) : [])));
  const wanted = new Set(expanded);
  const rated = lines.map((line, place) => {
    const near = [-3, -2, -1, 0, 1, 2, 3].map((step) => (own[place + step] ?? 0) * NEARNESS ** Math.abs(step));
    const isSignature = place < bodyStart && !/^@\w+(\(.*\))?$/.test(line.text.trim());
    const priority = Math.max(
      Math.max(...near) * (COMMENT.test(line.text) && !focus.includes(line.number) ? COMMENT_SHARE : 1),
      isSignature ? PRIORITY.signature : 0,
      conditions.has(place) && place >= bodyStart ? PRIORITY.condition : 0,
      wanted.has(line.number) ? PRIORITY.expanded : 0,
    );
    return {
      ...printed(line.text, LONGEST_LINE_TOKENS, line.note && ` // <- ${line.note}`),
      number: line.number,
      priority,
    };
  });
  return [
    ...surroundings.map((text) => ({ ...printed(`// ${text}`, LONGEST_LINE_TOKENS), priority: PRIORITY.around })),
    ...(doc ? [{ ...printed(`/** ${doc}`, DOC_TOKENS, ' */'), priority: PRIORITY.doc }] : []),
    ...rated,
  ];
}

/** A line says less each time that it is repeated. */
function relevancesOf(lines: readonly CodeLine[]): number[] {
  const counts = new Map<string, number>();
  return lines.map(({ text, relevance }) => {
    const count = (counts.get(text.trim()) ?? 0) + 1;
    counts.set(text.trim(), count);
    return (relevance / count) * (COMMENT.test(text) ? COMMENT_SHARE : 1);
  });
}

/** The places of the lines that open the blocks around a line, told by indentation, which every language has. */
function openersOf(place: number, lines: readonly CodeLine[]): number[] {
  const depthAt = (at: number): number => lines[at]!.text.search(/\S/);
  const openers: number[] = [];
  let depth = depthAt(place);
  // An `else` says nothing without its `if`, which stands at the same depth.
  let seeksFirstBranch = false;
  for (let at = place - 1; at >= 0; at--) {
    const text = lines[at]!.text.trim();
    if (
      /^(\/[/*]|\*|[{}]$|(?!for\b).*;$)/.test(text) ||
      depthAt(at) > depth ||
      (depthAt(at) === depth && !seeksFirstBranch)
    )
      continue;
    depth = depthAt(at);
    seeksFirstBranch = /^(\} ?)?(else|catch|finally)\b(?! *->)|^\)/.test(text);
    // A condition may go on over several lines.
    let unclosed = 0;
    for (let next = at; next < place && (next === at || unclosed > 0); next++) {
      openers.push(next);
      unclosed += lines[next]!.text.split('(').length - lines[next]!.text.split(')').length;
      if (lines[next]!.text.endsWith('{')) break;
    }
  }
  return openers;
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
  const relevances = relevancesOf(body);
  return body
    .map((line, place) => ({ ...line, relevance: relevances[place]! - Number(COMMENT.test(line.text)) / 100 }))
    .filter(({ text }) => /\w/.test(text))
    .sort((a, b) => Number(Boolean(b.note)) - Number(Boolean(a.note)) || b.relevance - a.relevance)
    .slice(0, count)
    .sort((a, b) => a.number - b.number)
    .map(({ text }) => text.trim());
}
