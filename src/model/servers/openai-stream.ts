import { errorText } from './read-fault';
import { type Generated, type Generation, runsAway } from './server';

interface Chunk {
  error?: unknown;
  choices?: { delta?: { content?: string }; message?: { content?: string }; finish_reason?: string | null }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number };
}

/** Collects a chat completion from server-sent events, or from one JSON body where the server does not stream. */
export async function readCompletion(
  response: Response,
  generation: Generation,
  heard: () => void,
): Promise<Generated> {
  const reply: Generated = { text: '', truncated: false };
  let finished = false;
  for await (const data of payloadsOf(response)) {
    heard();
    if (data === '[DONE]') return reply;
    const { error, choices, usage }: Chunk = JSON.parse(data);
    if (error) throw new Error(errorText(data));
    const [choice] = choices ?? [];
    reply.text += (choice?.delta ?? choice?.message)?.content ?? '';
    reply.truncated ||= choice?.finish_reason === 'length';
    finished ||= Boolean(choice?.finish_reason ?? choice?.message);
    if (usage) Object.assign(reply, { promptTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens });
    if (runsAway(reply.text, generation)) return { ...reply, truncated: true };
  }
  // This is the word that `fetch` itself uses for a body that breaks off.
  if (!finished) throw new Error('terminated');
  return reply;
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
