import { termsOf } from '../codebase/text/terms';
import type { MethodOutline, Outline } from '../facts/outline';
import { estimateTokens } from '../model/tokens';
import type { RepairRequest } from '../protocol/repair';
import type { EditContext } from './edits/apply-edits';
import type { Draft, EditableFile, Scope } from './scope';

export interface CodeView extends Pick<EditContext, 'partlyShown'> {
  text: string;
}

export interface ViewRequest extends Pick<RepairRequest, 'target'> {
  scope: Scope;
  draft: Draft;
  /** The report and the check's output: they name lines, and their words pick methods out of a long file. */
  clues: string;
  tokens: number;
}

interface Page {
  editable: EditableFile;
  lines: string[];
  outline: Outline;
  /** Counted from 1. */
  shown: Set<number>;
}

const GAP_TOKENS = 20;
const HEADING_TOKENS = 12;
const LINES_AROUND = [40, 20, 8, 2, 0];
const MOST_NAMED_LINES = 6;

/** As much of the draft as fits in `tokens`, the most telling parts first. What is left out is marked. */
export function viewCode(request: ViewRequest): CodeView {
  const pages = request.scope.files.map((editable) => {
    const text = request.draft.get(editable.file)!;
    return {
      editable,
      lines: text.trimEnd().split('\n'),
      outline: editable.syntax.outline(text),
      shown: new Set<number>(),
    };
  });
  let room = request.tokens;
  const show = (page: Page, lines: number[], share = 1): boolean => {
    const cost = costOf(page, lines);
    if (cost > room * share) return false;
    room -= cost;
    for (const line of lines) if (line >= 1 && line <= page.lines.length) page.shown.add(line);
    return true;
  };
  const showAround = (page: Page, line: number, method: MethodOutline | undefined): void => {
    if (method && show(page, range(method.startLine, method.endLine), 0.8)) return;
    LINES_AROUND.some((reach) => show(page, range(line - reach, line + reach), 0.5));
    if (method) show(page, [method.startLine]);
  };

  for (const page of pages) {
    for (const { line, method } of placesOfInterest(page, request)) showAround(page, line, method);
  }
  for (const page of pages) {
    if (!show(page, range(1, page.lines.length))) show(page, linesOutsideMethods(page), 0.4);
  }
  for (const method of byRelevance(pages[0]!, request.clues)) show(pages[0]!, range(method.startLine, method.endLine));

  const partial = pages.filter(({ shown, lines }) => shown.size < lines.length);
  return {
    text: pages.flatMap((page) => (page.shown.size > 0 ? [print(page)] : [])).join('\n\n'),
    partlyShown: new Map(partial.map((page) => [page.editable.file, partlyShownKeys(page)])),
  };
}

/** A fence that nothing in `text` can close. */
export function fenced(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`{3,}/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

function placesOfInterest(
  { editable, outline }: Page,
  { target, clues }: ViewRequest,
): { line: number; method?: MethodOutline }[] {
  const focus = editable.focus.flatMap(({ key, lineOffset }) => {
    const method = outline.methods.find((other) => other.key === key);
    return method ? [{ method, line: method.startLine + Math.max(0, lineOffset) }] : [];
  });
  const named = [...clues.matchAll(/([\p{L}\p{N}_$]+\.\w+):\[?(\d+)/gu)]
    .filter((match) => `/${editable.file}`.endsWith(`/${match[1]}`))
    .map((match) => Number(match[2]));
  const selected = target?.file === editable.file && target.startLine ? [target.startLine] : [];
  const lines = [...new Set([...selected, ...outline.syntaxErrorLines.slice(0, 3), ...named])].slice(
    0,
    MOST_NAMED_LINES,
  );
  const methodAt = (line: number): MethodOutline | undefined =>
    outline.methods.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
  return [...focus, ...lines.map((line) => ({ line, method: methodAt(line) }))];
}

/** The imports, class headers and fields. */
function linesOutsideMethods({ editable, lines, outline }: Page): number[] {
  const inside = new Set(
    outline.methods.flatMap((method) => (method.kind === 'field' ? [] : range(method.startLine, method.endLine))),
  );
  const masked = editable.syntax.mask(lines.join('\n')).split('\n');
  return range(1, lines.length).filter((line) => !inside.has(line) && masked[line - 1]!.trim());
}

/** First the methods that the shown code calls, then those that share the most words with the clues. */
function byRelevance({ lines, outline, shown }: Page, clues: string): MethodOutline[] {
  const shownCode = [...shown].map((line) => lines[line - 1]).join('\n');
  const wanted = new Set(termsOf(clues));
  const relevance = ({ simpleName, startLine, endLine }: MethodOutline): number => {
    const terms = new Set(termsOf(lines.slice(startLine - 1, endLine).join('\n')));
    const overlap = [...terms].filter((term) => wanted.has(term)).length / Math.sqrt(terms.size + 1);
    return overlap + (shownCode.includes(`${simpleName}(`) ? 2 : 0);
  };
  return outline.methods
    .map((method) => ({ method, score: relevance(method) }))
    .sort((a, b) => b.score - a.score)
    .map(({ method }) => method);
}

function costOf(page: Page, lines: number[]): number {
  const fresh = lines.filter((line) => !page.shown.has(line) && page.lines[line - 1] !== undefined);
  const gaps = fresh.filter((line, index) => fresh[index - 1] !== line - 1 && !page.shown.has(line - 1)).length;
  const heading = page.shown.size === 0 ? estimateTokens(page.editable.file) + HEADING_TOKENS + GAP_TOKENS : 0;
  return fresh.reduce((sum, line) => sum + estimateTokens(page.lines[line - 1]!) + 1, heading + gaps * GAP_TOKENS);
}

function print({ editable, lines, shown }: Page): string {
  const printed: string[] = [];
  let gap: string[] = [];
  const closeGap = (): void => {
    if (gap.length > 0) printed.push(gap.some((line) => line.trim()) ? `// ... ${gap.length} lines are left out` : '');
    gap = [];
  };
  lines.forEach((line, index) => {
    if (shown.has(index + 1)) closeGap();
    (shown.has(index + 1) ? printed : gap).push(line);
  });
  closeGap();
  return `File: ${editable.file}\n${fenced(printed.join('\n'), editable.syntax.label)}`;
}

function partlyShownKeys({ outline, shown }: Page): string[] {
  return outline.methods.flatMap(({ key, startLine, endLine }) =>
    range(startLine, endLine).every((line) => shown.has(line)) ? [] : [key],
  );
}

function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}
