import type { Codebase, IndexedMethod } from '../codebase/codebase';
import type { History } from '../codebase/history/history';
import type { Attachment } from '../protocol/attachments';
import type { EvidenceSummary } from '../protocol/evidence';
import type { Candidate } from '../protocol/investigation';
import { plainMethod, type Method } from '../protocol/method';
import type { Report } from '../report/report';
import type { AttachmentWeights } from './attachment-weights';
import { Chains } from './chains';
import { oddsAgainstLeader } from './chances';
import { gatherClues, type Clues } from './clues';
import { bestOf, maxOf, memoize, memoizeWeakly, sumOf } from './collections';
import { summarizeEvidence } from './evidence/resolve-evidence';
import { chanceOfShortlist, judgeMatch, warningsOf, type Match } from './match';
import { measure, type Measurement } from './measure';
import { reasonsFor } from './reasons';
import { scorerOf, type Network } from './scorer';
import { runSecondPass } from './second-pass';
import type { Feature } from './signals/feature';
import { weighText } from './text/query';
import { FITTED_WEIGHTS, type Weights } from './weights';

/** The most that a model's rewrite can add to a method's log-odds. */
const EXTRA_QUERY_WEIGHT = 0.6;

export interface RankingRequest {
  report: Report;
  attachments?: readonly Attachment[];
  codebase: Codebase;
  history?: History;
  includeTests?: boolean;
  /** A model's rewrite of the report. It only nudges the order. */
  extraQuery?: string;
  /** An evaluation passes weights that were fitted without the repository. */
  weights?: Weights;
  attachmentWeights?: AttachmentWeights;
}

export interface Ranking {
  evidence: EvidenceSummary;
  /** With `none`, `top` and `files` are empty. */
  match: Match;
  warnings: string[];
  top(count: number): Promise<Candidate[]>;
  /** In the order of their best methods. */
  files(count: number): string[];
  /** Any method, also one outside the top. */
  candidate(method: Method): Promise<Candidate>;
}

export type Ranker = (request: RankingRequest) => Promise<Ranking>;

interface ScoredRanking extends Ranking {
  /** What orders the shortlist, before it is turned into chances. */
  logOdds(method: IndexedMethod): number;
}

/** Ranks every method of a codebase for a report, without a model. */
export async function rankMethods(request: RankingRequest): Promise<ScoredRanking> {
  const { report, codebase, history, includeTests = false, extraQuery, weights = FITTED_WEIGHTS } = request;
  const clues = await gatherClues(report, codebase, includeTests, request.attachments, request.attachmentWeights);
  const measurement = await measure(clues, history, weights.firstPass);
  return rankMeasured(measurement, weights.scorer, extraQuery);
}

const scorerFor = memoizeWeakly(scorerOf);

function rankMeasured(measurement: Measurement, network: Network, extraQuery?: string): ScoredRanking {
  const { leads, shortlist } = measurement;
  const { codebase, evidence, scope, firstPass } = leads;
  const secondPass = runSecondPass(measurement, scorerFor(network));
  const nudge = nudgeOf(leads, extraQuery);
  const logOdds = memoize((method: IndexedMethod) => secondPass.logOddsOf(method) + nudge(method));
  const ordered = bestOf(shortlist, logOdds, shortlist.length);
  const oddsOf = oddsAgainstLeader(ordered, logOdds, scope.methods.length, network.calibration);
  const totalOdds = sumOf(ordered, oddsOf);
  const chanceOfFirstTen = sumOf(ordered.slice(0, 10), oddsOf) / totalOdds;
  const match = judgeMatch(measurement, ordered.slice(0, 10), chanceOfFirstTen);
  const listed = new Set(ordered);
  const chanceOf = (method: IndexedMethod): number => {
    if (match === 'none') return 0;
    // The list goes on past the shortlist in the first pass's order, and scores must not rise along it.
    const odds = listed.has(method) ? oddsOf(method) : oddsOf(ordered.at(-1)!) * firstPass.chanceOf(method);
    return (chanceOfShortlist(match, chanceOfFirstTen) * odds) / totalOdds;
  };
  const first = (count: number): IndexedMethod[] => {
    if (match === 'none') return [];
    if (count <= ordered.length) return ordered.slice(0, count);
    const rest = scope.methods.filter((method) => !listed.has(method));
    return [...ordered, ...bestOf(rest, firstPass.chanceOf, count - ordered.length)];
  };
  const chains = new Chains(leads);
  const candidateOf = async (shown: IndexedMethod): Promise<Candidate> => {
    const method = scope.outermost(shown);
    const chain = await chains.to(shown);
    const reasons = reasonsFor(method, chain, measurement, secondPass.gainsOf(method));
    const lines = measurement.readings.flatMap((reading) => reading.lines?.(method) ?? []);
    return {
      ...plainMethod(shown),
      score: chanceOf(method),
      reasons,
      ...(chain && { chain }),
      ...(lines.length > 0 && { lines }),
    };
  };
  return {
    evidence: summarizeEvidence(evidence),
    match,
    logOdds,
    warnings: [...warningsOf(leads, match), ...(leads.history?.warnings ?? [])],
    top: (count) => Promise.all(first(count).map((method) => candidateOf(innermostPointedAt(leads, method)))),
    files(count) {
      const files = new Set(first(ordered.length).map(({ file }) => file));
      if (match === 'none' || files.size >= count) return [...files].slice(0, count);
      const rest = scope.files.filter(({ file, methods }) => methods.length > 0 && !files.has(file));
      const next = bestOf(rest, ({ methods }) => maxOf(methods, firstPass.chanceOf), count - files.size);
      return [...files, ...next.map(({ file }) => file)];
    },
    async candidate(method) {
      const indexed = codebase.method(method.id);
      return indexed
        ? candidateOf(indexed)
        : { ...plainMethod(method), score: 0, reasons: ['no longer in the workspace'] };
    },
  };
}

function nudgeOf({ methodSearch, fileSearch }: Clues, extraQuery: string | undefined): Feature {
  if (!extraQuery) return () => 0;
  const terms = weighText(extraQuery);
  const [inMethod, inFile] = [methodSearch('body').shares(terms), fileSearch('text').shares(terms)];
  return ({ ordinal, fileOrdinal }) => (EXTRA_QUERY_WEIGHT * (inMethod[ordinal]! + inFile[fileOrdinal]!)) / 2;
}

/** A method and its anonymous classes take one place in the list. It goes to the one that the evidence is in. */
function innermostPointedAt({ evidence, scope }: Clues, method: IndexedMethod): IndexedMethod {
  const pointed = [...evidence.frames, ...evidence.links, ...evidence.messages];
  return pointed.find((entry) => scope.outermost(entry.method) === method)?.method ?? method;
}
