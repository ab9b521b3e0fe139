import type { ChatRequest, ChatResponse, GenerateResponse, Ollama } from 'ollama/browser';
import { type Generated, type Generation, MOST_ALTERNATIVES, runsAway } from './server';

/** Before this version, `/api/chat` applies a schema only after thinking has ended: with thinking off, never. */
const CHAT_KEEPS_SCHEMA_FROM = '0.31.2';

export function chatDropsSchema(version: string | undefined): boolean {
  return version !== undefined && version.localeCompare(CHAT_KEEPS_SCHEMA_FROM, 'en', { numeric: true }) < 0;
}

/** `/api/generate` renders the same template as `/api/chat`, and applies a schema from the first token. */
export async function generateOn(
  client: Ollama,
  route: 'chat' | 'generate',
  generation: Generation,
  heard: () => void,
): Promise<Generated> {
  const { prompt } = generation;
  const request = requestOf(generation);
  const parts: AsyncIterable<Partial<ChatResponse & GenerateResponse>> =
    route === 'chat'
      ? await client.chat({ ...request, messages: [{ role: 'user', content: prompt }] })
      : await client.generate({ ...request, prompt });
  const reply: Generated = { text: '', truncated: true };
  for await (const part of parts) {
    heard();
    reply.text += part.message?.content ?? part.response ?? '';
    if ((part.message?.thinking ?? part.thinking)?.trim()) reply.thought = true;
    reply.alternatives ??= part.logprobs?.[0]?.top_logprobs;
    if (part.done) {
      const truncated = part.done_reason === 'length';
      return { ...reply, truncated, promptTokens: part.prompt_eval_count, outputTokens: part.eval_count };
    }
    if (runsAway(reply.text, generation)) break;
  }
  return reply;
}

type Request = Omit<ChatRequest, 'messages'> & { stream: true; truncate: false; shift: false };

function requestOf({ model, schema, wantsAlternatives, ...generation }: Generation): Request {
  return {
    model: model.name,
    stream: true,
    format: schema,
    // The gpt-oss models ignore `false`. Others that think anyway should do it apart from their answer.
    think: model.family === 'gptoss' ? 'low' : Boolean(generation.thinks && model.canThink),
    // Without these two, Ollama silently drops the start of a prompt that is too long.
    truncate: false,
    shift: false,
    ...(wantsAlternatives && { logprobs: true, top_logprobs: MOST_ALTERNATIVES }),
    options: {
      num_ctx: generation.contextTokens,
      num_predict: generation.maxOutputTokens,
      temperature: generation.temperature,
      // Servers and models bring penalties of their own, which work against copying code.
      repeat_penalty: 1,
      presence_penalty: 0,
      frequency_penalty: 0,
    },
  };
}
