import { type Generation, MOST_ALTERNATIVES } from './server';

type Fields = Record<string, unknown>;

/** A part of a request that a server may object to. Its forms are tried in turn, and an empty one leaves it out. */
interface Negotiable {
  objection: RegExp;
  forms(generation: Generation): Fields[];
}

function optional(field: string, ...values: unknown[]): Negotiable {
  return {
    objection: new RegExp(`\\b${field}\\b`),
    forms: () => [...values.map((value) => ({ [field]: value })), {}],
  };
}

const NEGOTIABLES: Negotiable[] = [
  optional('stream_options', { include_usage: true }),
  // Each server has its own way to turn thinking off, and its own name for the penalties that spoil copied code.
  optional('chat_template_kwargs', { enable_thinking: false }),
  optional('reasoning_effort', 'none', 'minimal', 'low'),
  optional('repeat_penalty', 1),
  optional('repetition_penalty', 1),
  optional('presence_penalty', 0),
  optional('frequency_penalty', 0),
  {
    objection: /max_completion_tokens|(unsupported|unrecognized|unknown).*max_tokens/i,
    forms: ({ maxOutputTokens }) => [{ max_tokens: maxOutputTokens }, { max_completion_tokens: maxOutputTokens }],
  },
  { objection: /\btemperature\b/, forms: ({ temperature }) => [{ temperature }, {}] },
  {
    objection: /response_format|json_schema|grammar|guided/i,
    forms: ({ schema }) =>
      schema ? [{ response_format: { type: 'json_schema', json_schema: { name: 'reply', schema } } }, {}] : [],
  },
  {
    objection: /log_?probs/i,
    forms: ({ wantsAlternatives }) =>
      wantsAlternatives
        ? [...[MOST_ALTERNATIVES, 5].map((count) => ({ logprobs: true, top_logprobs: count })), {}]
        : [],
  },
];

/** The form of request that one model on one server takes, as far as its objections have shown. Never changed. */
export class RequestForm {
  constructor(private readonly choices: readonly number[] = NEGOTIABLES.map(() => 0)) {}

  body(generation: Generation): Fields {
    const { model, prompt } = generation;
    return Object.assign(
      { model: model.name, messages: [{ role: 'user', content: prompt }], stream: true },
      ...NEGOTIABLES.map(({ forms }, index) => forms(generation)[this.choices[index]!]),
    );
  }

  /** The form to try next, unless the complaint is about nothing that could be put another way. */
  after(complaint: string, generation: Generation): RequestForm | undefined {
    const choices = NEGOTIABLES.map(({ objection, forms }, index) => {
      const choice = this.choices[index]!;
      return objection.test(complaint) && choice + 1 < forms(generation).length ? choice + 1 : choice;
    });
    return choices.some((choice, index) => choice !== this.choices[index]) ? new RequestForm(choices) : undefined;
  }
}
