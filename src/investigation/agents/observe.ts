import { z } from 'zod';
import type { Codebase } from '../../codebase/codebase';
import { viaPhrase } from '../../protocol/edge-kinds';
import { type Inquiry, type Role, ROLES, type Verdict } from '../../protocol/investigation';
import { type ChainStep, type Method, plainMethod } from '../../protocol/method';
import { groupBy } from '../../ranking/collections';
import { citedIn, CODE_TOKENS, MAIN_WEIGHT } from '../prompting/chain-excerpt';
import { type Exhibit, showMethods } from '../prompting/code-excerpt';
import type { Consultant, Consultation } from '../prompting/consultant';
import { shorten } from '../prompting/excerpt';
import { byNumber, NO_REASON, percentField } from '../prompting/reply-fields';
import { consultantFor, type PipelineState, type Run, type StageResult } from '../run';
import { blamedBy, inquiriesIn } from '../waves';
import { testingCompetence } from './investigate';

type Shown = Pick<Exhibit, 'segment' | 'focus'>;

export interface Comparison {
  /** Each blamed method, with what is held against it. */
  rivals: (Shown & { argument: string })[];
  /** The methods that lie on the ways to them and between them. */
  links: Shown[];
  ways: string[];
}

const OUTPUT_TOKENS_EACH = 150;
const ARGUMENT_TOKENS = 220;
const WAYS_TOKENS = 250;
const LONGEST_WAY = 3;
const MOST_LINKS = 6;
/** Where the word and the number disagree, the word is the more reliable. */
const SCORES: Record<Role, [least: number, most: number]> = {
  cause: [0.5, 1],
  also: [0.7, 0.9],
  alternative: [0.3, 0.6],
  sound: [0, 0.25],
};

const answerSchema = z.object({ reasoning: z.string().max(450), role: z.enum(ROLES), score: percentField });

/** An independent judge of the wave's findings, side by side. It sees the claims and the code, but nobody's score. */
export async function observe(run: Run, { wave }: PipelineState): Promise<StageResult> {
  const { journal } = run;
  const competence = await testingCompetence('observe', wave, run);
  const inquiries = inquiriesIn(wave, journal.current);
  const groups = [...groupBy(inquiries, blamedBy).values()];
  // In the order of their scores, the first place would give the supervisors' view away.
  groups.sort(([a], [b]) => blamedBy(a!).localeCompare(blamedBy(b!), 'en'));
  try {
    const verdicts = await compare(await comparisonOf(groups, run), consultantFor(run, run.models.large));
    groups.forEach((group, place) => {
      const verdict = verdicts[place];
      for (const inquiry of group) {
        journal.writeInquiry({ ...inquiry, competence, hypothesis: { ...inquiry.hypothesis, verdict } });
      }
    });
    return {};
  } catch (fault) {
    const unjudged = inquiries.filter(({ hypothesis }) => !hypothesis.verdict).map(({ id }) => id);
    if (!run.context.signal?.aborted) journal.markTests(unjudged, 'failed');
    return { fault };
  }
}

/** A verdict for each rival. Only the one that scores highest can be the cause. */
export async function compare({ rivals, links, ways }: Comparison, consultant: Consultant): Promise<Verdict[]> {
  const exhibits: Exhibit[] = [
    ...rivals.map((rival, place) => {
      return {
        ...rival,
        claim: rival.argument,
        heading: `${place + 1}. ${rival.segment.label}`,
        weight: MAIN_WEIGHT,
        most: CODE_TOKENS.main,
      };
    }),
    ...links.map((link) => ({ ...link, heading: `On the way: ${link.segment.label}`, most: CODE_TOKENS.other })),
  ];
  const findings = rivals.map(
    ({ segment, argument }, place) =>
      `Finding ${place + 1} blames ${segment.label}: ${shorten(argument, ARGUMENT_TOKENS)}`,
  );
  const notes = [...findings, shorten(ways.join('\n'), WAYS_TOKENS)].join('\n').trim();
  const consultationWith = (room: number): Consultation => ({
    task: 'observe',
    values: { notes, code: showMethods(exhibits, room).text, count: rivals.length },
    maxOutputTokens: rivals.length * OUTPUT_TOKENS_EACH,
  });
  const room = Math.max(consultant.room(consultationWith(0)), CODE_TOKENS.least);
  const reply = await consultant.ask(consultationWith(room), byNumber(rivals.length, answerSchema));
  const answers = rivals.map((_, place) => reply[place + 1]!);
  const [cause] = answers.filter(({ role }) => role === 'cause').sort((a, b) => b.score - a.score);
  return answers.map((answer) => {
    const role = answer.role === 'cause' && answer !== cause ? 'also' : answer.role;
    const [least, most] = SCORES[role];
    const score = Math.min(Math.max(answer.score / 100, least), most);
    return { role, score, reasoning: answer.reasoning.trim() || NO_REASON };
  });
}

/** Each group holds the inquiries that blame one method, the most convincing first. */
async function comparisonOf(groups: Inquiry[][], run: Run): Promise<Comparison> {
  const { journal, surroundings, code, context } = run;
  const blamed = groups.map(
    ([first]) => first!.finding?.chain.find(({ id }) => id === blamedBy(first!)) ?? first!.start,
  );
  const walked = groups.flatMap((group) => group.map(({ finding }) => finding?.chain ?? []));
  const chains = [...walked, ...(await waysBetween(blamed, context.codebase))].filter(({ length }) => length > 1);
  const steps = groupBy(chains.flat(), ({ id }) => id);
  const focusIn = (id: string): number[] => [
    ...(steps.get(id) ?? []).map(({ line }) => line),
    ...citedIn(id, journal.current),
  ];
  const between = [...steps.values()]
    .map(([step]) => step!)
    .filter(({ id }) => !blamed.some((method) => method.id === id));
  return {
    rivals: await Promise.all(
      blamed.map(async (method, place) => ({
        segment: await surroundings.of(method),
        focus: focusIn(method.id),
        argument: argumentOf(groups[place]!),
      })),
    ),
    links: await Promise.all(
      between
        .slice(0, MOST_LINKS)
        .map(async (step) => ({ segment: await code.getCodeSegment(step), focus: focusIn(step.id) })),
    ),
    ways: [...new Set(chains.map((chain) => `Path: ${chain.map(inWords).join(' ')}`))],
  };
}

function argumentOf(group: Inquiry[]): string {
  const { origin, hypothesis, finding } = group.find(({ origin }) => origin === 'user') ?? group[0]!;
  if (origin === 'user') return `${finding?.reasoning ?? ''} The developer's hypothesis was: ${hypothesis.text}`;
  return finding?.reasoning || hypothesis.text;
}

function inWords({ via, detail, name }: ChainStep): string {
  return via ? `${viaPhrase({ via, detail })} ${name}` : name;
}

/** The short ways on which one of the methods reaches another. */
async function waysBetween(methods: Method[], codebase: Codebase): Promise<ChainStep[][]> {
  const ways: ChainStep[][] = [];
  for (const to of methods.length > 1 ? methods : []) {
    const edges =
      (await codebase.path(
        methods.filter((method) => method !== to),
        to,
      )) ?? [];
    if (edges[0] === undefined || edges.length > LONGEST_WAY) continue;
    const onward = edges.map(({ method, via, detail }, place) => {
      return { ...plainMethod(method), via, detail, line: edges[place + 1]?.line ?? method.outline.nameLine };
    });
    ways.push([{ ...plainMethod(edges[0].origin), line: edges[0].line }, ...onward]);
  }
  return ways;
}
