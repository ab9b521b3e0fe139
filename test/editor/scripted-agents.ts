import { readPrompt, type Shown } from '../../bench/agents/read-prompt';
import { quizMind } from '../../bench/agents/simulated-model';
import type { ChatRequest } from '../support/model-server';

export const FAULTY_LINE = 'int cut = code.indexOf(SEPARATOR);';
export const FIXED_LINE = 'int cut = code.lastIndexOf(SEPARATOR);';
export const CAUSE = 'stem cuts at the first hyphen, so PEN-205-BLUE becomes PEN, which is not in the catalog.';

/** What the explorer says of each method on the way to the fault, and where it goes from there. */
const WALK: Record<string, { reasoning: string; score: number; next?: string[] }> = {
  'BatchImporter.Batch.accept': {
    reasoning: 'It only wraps the failure.',
    score: 45,
    next: ['OrderService.placeOrder'],
  },
  'PriceCalculator.total': { reasoning: 'It sums the lines.', score: 50, next: ['PriceCalculator.lineTotal'] },
  'PriceCalculator.lineTotal': {
    reasoning: 'find gave null for a product on sale.',
    score: 55,
    next: ['Catalog.find'],
  },
  'Catalog.find': {
    reasoning: 'A variant has no entry, so its parent is looked up.',
    score: 60,
    next: ['Codes.canonical', 'Catalog.parentOf'],
  },
  'Codes.canonical': { reasoning: 'It only trims the code and puts it in capitals.', score: 5 },
  'Catalog.parentOf': { reasoning: 'The parent is whatever stem returns.', score: 65, next: ['Codes.stem'] },
  'Codes.stem': { reasoning: CAUSE, score: 95 },
};

const FIXED_METHOD = `public static String stem(String code) {
    ${FIXED_LINE}
    return cut < 0 ? code : code.substring(0, cut);
}`;

const perfectQuiz = quizMind(1, () => 0);

/** A stand-in model that knows the answer to sample report 03. It tells the tasks apart by their reply schemas. */
export function scriptedAgents({ prompt, schema }: ChatRequest) {
  const fields = Object.keys(schema?.properties ?? {});
  if (!schema) return `The last hyphen sets the variant apart.\n\`\`\`java\n${FIXED_METHOD}\n\`\`\``;
  const source = prompt.slice(prompt.lastIndexOf('<source>'));
  const onQuiz = perfectQuiz(readPrompt(prompt));
  if (onQuiz)
    return onQuiz[fields.includes('1') ? 'observe' : fields.includes('picks') ? 'filter' : 'hypothesize']!(
      readPrompt(prompt),
    ) as object;
  if (fields.includes('answers')) return { answers: hypotheses(source), question: '' };
  if (fields.includes('1')) return verdicts(prompt);
  if (fields.includes('picks')) {
    return { reasoning: 'The lookup fails.', picks: numbersOf(['PriceCalculator.lineTotal', 'Catalog.find'], source) };
  }
  if (fields.includes('open')) return walk(source, schema.properties!.action as { enum?: string[] } | undefined);
  return FIXED_REPLIES.find((reply) => fields.every((field) => field in reply)) ?? new Error(`No reply for ${fields}.`);
}

const FIXED_REPLIES = [
  { gist: 'A list of calls.' },
  { symptom: 'A row with a product variant fails.', expected: 'It becomes an order.', steps: '', keyTerms: ['find'] },
  { problem: 'The code of a variant is cut at the wrong hyphen.', complexity: 'simple' },
  {
    strategy: 'Cut at the last hyphen.',
    specialists: [
      { line: '', role: 'String handling expert', task: 'Correct Codes.stem.', prompt: 'Keep the rest.', order: 1 },
    ],
  },
  { reasoning: 'PEN-205-BLUE now finds PEN-205.', decision: 'accept' },
];

function verdicts(prompt: string) {
  const cause = {
    reasoning: 'indexOf finds the hyphen after PEN, and only PEN-205 is registered.',
    role: 'cause',
    score: 92,
  };
  const sound = { reasoning: 'This code passes the value on unchanged.', role: 'sound', score: 20 };
  const { methods } = readPrompt(prompt);
  return Object.fromEntries(
    methods.map(({ lines }, place) => [place + 1, lines.includes(FAULTY_LINE) ? cause : sound]),
  );
}

function hypotheses(source: string) {
  const likely = {
    cause: 'The catalog finds no product for a code with a colour.',
    line: '',
    rating: 'high',
    score: 75,
  };
  const unlikely = { cause: 'It only passes the row on.', line: '', rating: 'low', score: 10 };
  const headings = [...source.matchAll(/^### (\d+)\. ([^(\s]+)/gm)];
  return Object.fromEntries(
    headings.map(([, number, name]) => [number, name === 'PriceCalculator.lineTotal' ? likely : unlikely]),
  );
}

/** Answers as the supervisor when there is an action to choose, and otherwise as the explorer. */
function walk(source: string, action: { enum?: string[] } | undefined) {
  const lastStep = [...source.matchAll(/^### Step \d+: ([^(\s]+)/gm)].at(-1)?.[1] ?? '';
  const { reasoning, score, next = [] } = WALK[lastStep] ?? { reasoning: 'It does not touch the code.', score: 10 };
  const open = numbersOf(next, source.slice(source.lastIndexOf('Leads from')));
  const reply = { reasoning, score, open, faultyLines: source.includes(FAULTY_LINE) ? [FAULTY_LINE] : [] };
  if (!action) return reply;
  const wishes = ['accept', ...(open.length > 0 ? ['explore'] : []), 'settle', 'explore'];
  return { ...reply, depth: 4, action: wishes.find((wish) => action.enum?.includes(wish)) };
}

function numbersOf(names: string[], list: string) {
  const items = [...list.matchAll(/^(\d+)\. ([^(\s]+)/gm)];
  return names.flatMap((name) => items.filter((item) => item[2] === name).map((item) => Number(item[1]))).slice(0, 3);
}

/** The same model, which a test can hold back to look at a run that is under way. */
export function pausableAgents() {
  let mind = scriptedAgents;
  let gate: { holds(request: ChatRequest): boolean; reached(): void; opened: Promise<void> } | undefined;
  let open = () => {};
  return {
    async reply(request: ChatRequest) {
      if (gate?.holds(request)) {
        gate.reached();
        await gate.opened;
      }
      return mind(request);
    },
    become: (other: typeof scriptedAgents) => void (mind = other),
    /** Resolves when a request is waiting. */
    pause: (holds = (_: ChatRequest) => true) =>
      new Promise<void>((reached) => {
        gate = { holds, reached, opened: new Promise((resolve) => (open = resolve)) };
      }),
    resume() {
      gate = undefined;
      open();
    },
  };
}

export const SECOND_FIXED_LINE = 'return products.get(Codes.stem(key.strip()));';

/** The same model, whose patch also touches Catalog.java. */
export function agentsWithWideFix(request: ChatRequest) {
  const second = `\nFile: Catalog.java\n\`\`\`java\nprivate Product parentOf(String key) {\n    ${SECOND_FIXED_LINE}\n}\n\`\`\``;
  return request.schema ? scriptedAgents(request) : scriptedAgents(request) + second;
}

export const QUESTION = 'Which product code is in the row that fails?';
const UNGUARDED_LINE = 'long gross = catalog.find(sku).unitCents() * quantity;';
const SUPPOSED = {
  'Catalog.find': { cause: 'A variant is looked up under the wrong code.', line: '', rating: 'high', score: 85 },
  'PriceCalculator.lineTotal': {
    cause: 'An unknown code is not refused.',
    line: UNGUARDED_LINE,
    rating: 'high',
    score: 75,
  },
  'Catalog.parentOf': { cause: 'The parent may be missing.', line: '', rating: 'medium', score: 50 },
};

/** The same model, which first asks a question. With the answer it finds the cause and a second method to change. */
export function inquisitiveAgents(request: ChatRequest) {
  const shown = readPrompt(request.prompt);
  const fields = Object.keys(request.schema?.properties ?? {});
  const reply = scriptedAgents(request);
  if (perfectQuiz(shown)) return reply;
  const isAnswered = request.prompt.includes(QUESTION);
  const byNumber = (answer: (method: Shown['methods'][number], place: number) => unknown) =>
    Object.fromEntries(shown.methods.map((method, place) => [place + 1, answer(method, place + 1)]));
  if (fields.includes('answers')) {
    const guess = { cause: 'It may play a part.', line: '', rating: 'low', score: 20 };
    const answers = byNumber(({ label }) => (isAnswered && SUPPOSED[label.split('(')[0]]) || guess);
    return { answers, question: isAnswered ? '' : QUESTION };
  }
  const also = { reasoning: 'A code that is really unknown would still end in null.', role: 'also', score: 80 };
  const isUnguarded = ({ label }) => label.startsWith('PriceCalculator.lineTotal');
  return fields.includes('1') ? byNumber((method, place) => (isUnguarded(method) ? also : reply[place])) : reply;
}
