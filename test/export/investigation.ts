import type { Investigation } from '../../src/protocol/investigation';

function method(name: string, startLine: number) {
  const file = `src/${name.split('.')[0]}.java`;
  return { id: `${file}#${name}()`, file, name, signature: '()', startLine, endLine: startLine + 3 };
}

const total = method('Cart.total', 10);
const covers = method('Band.covers', 20);

export function sampleInvestigation(changes: Partial<Investigation> = {}) {
  return {
    title: 'Ten pens cost the full price',
    status: 'finished',
    match: 'good',
    evidence: { kind: 'prose', frames: [], exceptions: [], mentions: [], messages: [] },
    candidates: [{ ...method('Cart.<init>', 4), score: 0.1, reasons: [] }],
    ruledOut: ['src/Cart.java#Cart.<init>()'],
    model: { name: 'some-model', trust: 1 },
    usage: { calls: 12, promptTokens: 20400, outputTokens: 1500 },
    milliseconds: 41_200,
    warnings: [],
    discovered: [],
    inquiries: [],
    suspects: [
      {
        ...covers,
        rank: 1,
        score: 0.62,
        reasons: ['called by Cart.total'],
        hypothesis: {
          text: 'count > first leaves out the bound.',
          category: 'high',
          confidence: 0.9,
          standing: 'confirmed',
          suspectLines: [21],
          verdict: { score: 0.8, reasoning: 'Ten is the bound.' },
        },
        chain: [
          { ...total, line: 12 },
          { ...covers, via: 'call', line: 21, reasoning: 'The comparison is strict.' },
        ],
      },
      { ...total, rank: 2, score: 0.001, reasons: ['named in the report'] },
    ],
    ...changes,
  } as Investigation;
}
