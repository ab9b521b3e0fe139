import type { Codebase } from '../../codebase/codebase';
import type { EvidenceSummary, MethodAtLine } from '../../protocol/evidence';
import { plainMethod, type Method } from '../../protocol/method';
import type { Frame, Report } from '../../report/report';
import { inTellingOrder } from '../../report/traces/telling-order';
import { unhandled } from './application/handlers';
import { SURE_WEIGHT } from './application/pointer';
import { findPointers } from './application/pointers';
import { isOnARequestsWay, reachOf } from './application/reach';
import type { Evidence } from './evidence';
import { linkedMethods } from './linked-methods';
import { matchMessages } from './messages/match-messages';
import { namedMethods, nullReturners } from './named-methods';
import { namedTypes } from './named-types';
import { judgeTraces } from './trace-warnings';
import { findUnsearched } from './unsearched-files';
import { workspaceFrames } from './workspace-frames';

/** These bound the work on a long log. Names come in the order of title, prose, code and messages. */
const MAX_NAMES = 1500;
const MAX_LOCATIONS = 300;

const LOCATING_WEIGHT = 4;
const MAX_SHOWN = 20;
const MIN_SHOWN_STRENGTH = 0.3;
const MAX_SHOWN_AMBIGUITY = 4;

/** Finds what a report's frames, names, links and messages point to in the workspace. */
export function resolveEvidence(report: Report, codebase: Codebase): Evidence {
  const traces = inTellingOrder(report.traces);
  const frames = workspaceFrames(report.traces, traces, codebase);
  const bounded = {
    ...report,
    locations: report.locations.slice(0, MAX_LOCATIONS),
    names: report.names.slice(0, MAX_NAMES),
  };
  const unsearched = findUnsearched(bounded, codebase);
  // A member of a class that was not searched must not be pinned on a namesake.
  const names = bounded.names.filter(({ owner }) => !owner || !unsearched.holdsClass(owner));
  const pointers = findPointers(report, codebase);
  // A template, a statement or a bean fails in a framework's frames, and the message says where.
  const isLocated = frames.length === 0 && pointers.some(({ weight }) => weight >= LOCATING_WEIGHT);
  const isExplained = (frame: Frame): boolean => isLocated || unsearched.holdsFrame(frame);
  const { isFromAnotherProject, warnings } = judgeTraces(traces, frames, isExplained, codebase);
  const types = namedTypes(bounded, names, codebase);
  const unrouted = unhandled(report.requests, pointers, codebase);
  return {
    kind: report.kind,
    traces,
    frames,
    namedTypes: types,
    namedMethods: namedMethods(report, names, types, codebase),
    links: linkedMethods(bounded.locations, codebase),
    nullReturners: nullReturners(report, codebase),
    messages: matchMessages(report, codebase),
    pointers,
    reached: reachOf(pointers.filter(isOnARequestsWay), codebase),
    isFromAnotherProject,
    isUnrouted: unrouted.length > 0,
    warnings: [...unsearched.warnings, ...warnings, ...unrouted],
  };
}

/** Keeps every frame, and of the rest what is sure enough to show as understood. */
export function summarizeEvidence(evidence: Evidence): EvidenceSummary {
  const named = evidence.namedMethods.filter(
    ({ how, ambiguity }) => how !== 'override' && ambiguity <= MAX_SHOWN_AMBIGUITY,
  );
  const mentions = [
    ...evidence.links.map(({ method, line }) => atLine(method, line)),
    ...[...evidence.nullReturners, ...named.map(({ method }) => method)].map((method) =>
      atLine(method, method.outline.nameLine),
    ),
  ];
  const exceptions = evidence.traces.flatMap(({ exceptionType: type, message }) =>
    type ? { type, ...(message && { message }) } : [],
  );
  // Tests are shown only where no main code holds a message.
  const strongMessages = evidence.messages.filter(({ strength }) => strength >= MIN_SHOWN_STRENGTH);
  const parts = evidence.pointers
    .filter(({ weight }) => weight >= SURE_WEIGHT)
    .map(({ place, line, kind, text }) => ({ ...atLine(place, line), kind, text }));
  return {
    kind: evidence.kind,
    frames: evidence.frames.map(({ method, line }) => atLine(method, line)),
    exceptions: firstDistinct(exceptions, ({ type, message }) => `${type} ${message}`),
    mentions: firstDistinct(mentions, ({ id }) => id),
    messages: strongMessages
      .filter(({ isInTest }) => isInTest === strongMessages[0]?.isInTest)
      .slice(0, MAX_SHOWN)
      .map(({ method, line, text }) => ({ ...atLine(method, line), text })),
    ...(parts.length > 0 && { parts: firstDistinct(parts, ({ id, text }) => `${id} ${text}`) }),
  };
}

function atLine(method: Method, line: number): MethodAtLine {
  return { ...plainMethod(method), line };
}

function firstDistinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const distinct = new Map<string, Item>();
  for (const item of items) {
    if (distinct.size < MAX_SHOWN && !distinct.has(keyOf(item))) distinct.set(keyOf(item), item);
  }
  return [...distinct.values()];
}
