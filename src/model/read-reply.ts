import { jsonrepair } from 'jsonrepair';
import type { z } from 'zod';

export type Reading<T> = { value: T } | { problem: string };

const THINKING_START = /^\s*(<(think|thinking|reasoning)>|\[THINK\])/i;
const THINKING_END = /<\/(think|thinking|reasoning)>|\[\/THINK\]/i;
const MOST_CANDIDATES = 40;

/** What follows a model's thinking. Some chat templates open the tag themselves, so only its end is in the reply. */
export function withoutThinking(text: string): string {
  const opened = THINKING_START.test(text);
  // In a reply that starts with its answer, such a tag is quoted text.
  if (!opened && /^\s*(\{|```)/.test(text)) return text;
  const end = THINKING_END.exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return opened ? '' : text;
}

/** An empty pair of tags is how some models say that they did not think. */
export function showsThinking(text: string): boolean {
  const thinking = text.slice(0, text.length - withoutThinking(text).length);
  const isUnclosed = thinking !== '' && !THINKING_END.test(thinking);
  return isUnclosed || thinking.replace(THINKING_START, '').replace(THINKING_END, '').trim() !== '';
}

/** Finds the value that fits `schema` in a reply, also among prose or in a fence. Of several, the last is the answer. */
export function readJsonReply<T>(text: string, schema: z.ZodType<T>): Reading<T> {
  const candidates = jsonCandidates(withoutThinking(text));
  let closest = { length: 0, problem: 'it holds no JSON' };
  // A bracket in the prose, such as `items[0]`, must not beat the real answer.
  const standalone = candidates.filter((candidate) => candidate.startsWith('{')).reverse();
  const lists = candidates.filter((candidate) => candidate.startsWith('[')).sort((a, b) => b.length - a.length);
  for (const candidate of [...standalone, ...lists]) {
    const reading = readCandidate(candidate, schema);
    if ('value' in reading) return reading;
    if (candidate.length > closest.length) closest = { length: candidate.length, problem: reading.problem };
  }
  return { problem: closest.problem };
}

function readCandidate<T>(candidate: string, schema: z.ZodType<T>): Reading<T> {
  let value: unknown;
  try {
    value = parseLoosely(candidate);
  } catch {
    return { problem: 'its JSON is malformed' };
  }
  let result = schema.safeParse(value);
  if (!result.success) {
    for (const issue of result.error.issues) mend(value, issue);
    result = schema.safeParse(value);
  }
  if (result.success) return { value: result.data };
  const problems = result.error.issues
    .slice(0, 2)
    .map(({ path, message }) => `${path.join('.') || 'JSON'}: ${message}`);
  return { problem: problems.join('; ') };
}

function parseLoosely(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return JSON.parse(jsonrepair(json));
  }
}

/** Corrects slips that leave the meaning in no doubt. A number out of range is not one: 8 may be of 10 or of 100. */
function mend(root: unknown, issue: z.core.$ZodIssue): void {
  type Container = Record<PropertyKey, unknown> | undefined;
  const key = issue.path.at(-1);
  const parent = issue.path.slice(0, -1).reduce((node, step) => node?.[step] as Container, root as Container);
  if (key === undefined || !parent) return;
  const value = parent[key];
  if (issue.code === 'too_big' && (typeof value === 'string' || Array.isArray(value))) {
    parent[key] = value.slice(0, Number(issue.maximum));
  } else if (issue.code === 'invalid_value' && typeof value === 'string') {
    parent[key] = issue.values.find((allowed) => String(allowed).toLowerCase() === value.toLowerCase()) ?? value;
  } else if (issue.code === 'invalid_type' && typeof value === 'string') {
    if (issue.expected === 'number' && /^-?\d+(\.\d+)?$/.test(value)) parent[key] = Number(value);
    if (issue.expected === 'boolean' && /^(true|false)$/.test(value)) parent[key] = value === 'true';
  }
}

/** The outermost bracketed spans. */
function jsonCandidates(text: string): string[] {
  const candidates: string[] = [];
  const opening = /\{(?=\s*(?:["'}]|\w+\s*:|\/[/*]))|\[(?=\s*[[\]{"\d-])/g;
  for (let match; candidates.length < MOST_CANDIDATES && (match = opening.exec(text));) {
    const { json, end } = spanFrom(text, match.index);
    if (json) candidates.push(json);
    opening.lastIndex = end;
  }
  return candidates;
}

/** A span that never closes ends at its last complete value: a cut "12" must not be read as 1. */
function spanFrom(text: string, start: number): { json: string; end: number } {
  const token = /"(?:[^"\\]|\\[^])*("|\\?$)|[{}[\],]/g;
  token.lastIndex = start;
  const open: string[] = [];
  const closedAt = (end: number): string =>
    text.slice(start, end) +
    open
      .toReversed()
      .map((sign) => (sign === '{' ? '}' : ']'))
      .join('');
  let complete = '';
  for (let match; (match = token.exec(text));) {
    const [sign] = match;
    if (sign === '{' || sign === '[') open.push(sign);
    if (sign === '}' || sign === ']') open.pop();
    if (open.length === 0) return { json: text.slice(start, token.lastIndex), end: token.lastIndex };
    if (sign === '}' && open.join('') === '{{') complete = closedAt(token.lastIndex);
    // Half an object in a list would fail validation and take the complete ones with it.
    if (open.lastIndexOf('{') > 0 || (open[0] === '[' && open.length > 1)) continue;
    if (sign === ',') complete = closedAt(match.index);
    if (sign === '}' || sign === ']') complete = closedAt(token.lastIndex);
  }
  // A lone `[` may be prose, as in "[0, 1)", with the answer still to come.
  return { json: complete, end: text[start] === '[' ? start + 1 : text.length };
}
