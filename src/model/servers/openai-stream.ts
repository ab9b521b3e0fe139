import { errorText } from './read-fault';
import { type Generated, type Generation, runsAway } from './server';

interface Message {
  content?: string;
  reasoning_content?: string;
  reasoning?: string;
}

interface Chunk {
  error?: unknown;
  choices?: {
    delta?: Message;
    message?: Message;
    finish_reason?: string | null;
    logprobs?: { content?: { top_logprobs?: Generated['alternatives'] }[] };
  }[];
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    completion_tokens_details?: { reasoning_tokens?: number };
  };
}

/** Collects a chat completion from server-sent events, or from one JSON body where the server does not stream. */
export async function readCompletion(
  response: Response,
  generation: Generation,
  heard: () => void,
): Promise<Generated> {
  const reply: Generated = { text: '', truncated: false };
  let reasoning = '';
  let finished = false;
  for await (const data of payloadsOf(response)) {
    heard();
    if (data === '[DONE]') return withReasoning(reply, reasoning, generation);
    const { error, choices, usage }: Chunk = JSON.parse(data);
    if (error) throw new Error(errorText(data));
    const [choice] = choices ?? [];
    const message = choice?.delta ?? choice?.message;
    reply.text += message?.content ?? '';
    reasoning += message?.reasoning_content ?? message?.reasoning ?? '';
    reply.alternatives ??= choice?.logprobs?.content?.[0]?.top_logprobs;
    if (usage?.completion_tokens_details?.reasoning_tokens) reply.thought = true;
    reply.truncated ||= choice?.finish_reason === 'length';
    finished ||= Boolean(choice?.finish_reason ?? choice?.message);
    if (usage) Object.assign(reply, { promptTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens });
    if (runsAway(reply.text || reasoning, generation)) {
      return withReasoning({ ...reply, truncated: true }, reasoning, generation);
    }
  }
  // This is the word that `fetch` itself uses for a body that breaks off.
  if (!finished) throw new Error('terminated');
  return withReasoning(reply, reasoning, generation);
}

/** Where a schema binds a model from its first token, some servers file the whole answer as reasoning. */
function withReasoning(reply: Generated, reasoning: string, { schema }: Generation): Generated {
  if (!reasoning.trim()) return reply;
  const isAnswer = !reply.text.trim() && (!reply.truncated || (schema && /^\s*[[{]/.test(reasoning)));
  return isAnswer ? { ...reply, text: reasoning, thought: false } : { ...reply, thought: true };
}

async function* payloadsOf(response: Response): AsyncGenerator<string> {
  if (!response.body || response.headers.get('content-type')?.includes('application/json')) {
    yield await response.text();
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinishedLine + part.value).split('\n');
    unfinishedLine = lines.pop() ?? '';
    for (const line of lines) {
      const data = line.startsWith('data:') && line.slice('data:'.length).trim();
      if (data) yield data;
    }
  }
}
