import { messageOf } from '../../protocol/errors';
import { type FaultKind, ModelFault } from '../fault';
import { type ServerAddress, TOKEN_VARIABLE } from './address';

const OUT_OF_MEMORY = /out of memory|more (system )?memory|(unable|failed) to allocate|cudaMalloc|insufficient memory/i;
const OVERFLOW = /context (length|size|window)|exceeds? .*context|max_model_len|prompt (is )?too long/i;
const CUT_SHORT = /^terminated$|did not receive done/i;
const BROKEN_CONNECTION = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;

export function faultOfResponse(
  address: ServerAddress,
  status: number,
  body: string,
  retryAfter: string | null,
): ModelFault {
  const said = quote(address, `${status} ${errorText(body)}`);
  const [kind, problem, advice] = faultInWords(body) ?? faultInStatus(status);
  return new ModelFault(kind, `The model server at ${address.url} ${problem} (${said}). ${advice}`, {
    retryAfterMilliseconds: retryAfter ? millisecondsOf(retryAfter) : undefined,
  });
}

/** For a failure of the network, or one that the server reports in the middle of a reply. */
export function faultOfError(address: ServerAddress, error: unknown): ModelFault {
  const message = messageOf(error);
  const cause = error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
  const server = `The model server at ${address.url}`;
  if (CUT_SHORT.test(message) || BROKEN_CONNECTION.test(cause?.code ?? '')) {
    return new ModelFault('cut-short', `${server} broke off its reply. See the server's log.`);
  }
  if (message === 'fetch failed') return unreachableFault(address, cause?.code ?? cause?.message ?? message);
  if (error instanceof SyntaxError) return strangerFault(address);
  const [kind, problem, advice] = faultInWords(message) ?? faultInStatus(500);
  return new ModelFault(kind, `${server} ${problem} (${quote(address, message)}). ${advice}`);
}

export function stallFault({ url }: ServerAddress, milliseconds: number): ModelFault {
  const seconds = Math.round(milliseconds / 100) / 10;
  return new ModelFault(
    'stalled',
    `The model server at ${url} stalled: it sent nothing for ${seconds} s. Restart it, or choose a smaller model.`,
  );
}

export function strangerFault({ url }: ServerAddress): ModelFault {
  return new ModelFault(
    'not-found',
    `What answers at ${url} is neither Ollama nor an OpenAI-compatible server. Check the address.`,
  );
}

/** The message in the shapes that Ollama, llama.cpp and vLLM give their failures, or else the whole body. */
export function errorText(body: string): string {
  try {
    const { error, message, detail } = JSON.parse(body);
    return [error?.message, error, message, detail].find((text) => typeof text === 'string') ?? body;
  } catch {
    return body.replace(/<[^<>]*>/g, ' ');
  }
}

function unreachableFault(address: ServerAddress, reason: string): ModelFault {
  const advice =
    address.isLocal && address.api !== 'openai'
      ? 'To get the agents, install Ollama from ollama.com, or start it with "ollama serve".'
      : 'To get the agents, start the server or correct its address.';
  const cause = reason === 'ECONNREFUSED' ? 'connection refused' : quote(address, reason);
  return new ModelFault('unreachable', `No model server answers at ${address.url} (${cause}). ${advice}`);
}

type Explanation = [kind: FaultKind, problem: string, advice: string];

function faultInWords(text: string): Explanation | undefined {
  if (OUT_OF_MEMORY.test(text)) return ['out-of-memory', 'ran out of memory', 'Choose a smaller model or context.'];
  if (OVERFLOW.test(text)) {
    return ['overflow', 'found the prompt too long', "Set Culprit's context size to what the server allows."];
  }
  return undefined;
}

function faultInStatus(status: number): Explanation {
  if (status < 400) return ['refused', 'redirects elsewhere', 'Set the final address; Culprit follows no redirect.'];
  if (status === 401 || status === 403) {
    return ['refused', 'refused access', `Set its token, in the editor or in ${TOKEN_VARIABLE}.`];
  }
  if (status === 404 || status === 405) {
    return ['not-found', 'has no such model or path', "Check the model's name and the server's address."];
  }
  if (status === 408 || status === 429 || status === 503) {
    return ['busy', 'is too busy', 'Try again later, or send it fewer requests at a time.'];
  }
  if (status < 500) return ['bad-request', 'rejected the request', 'Update the server, or choose another model.'];
  return ['server-error', 'failed', "See the server's log."];
}

/** A server's own words as one short line. Some repeat the token that they refuse. */
function quote({ secrets }: ServerAddress, text: string): string {
  const blanked = secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
  return blanked.replace(/\s+/g, ' ').trim().slice(0, 240);
}

/** `Retry-After` holds seconds or a date. */
function millisecondsOf(retryAfter: string): number | undefined {
  const milliseconds = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return milliseconds >= 0 ? milliseconds : undefined;
}
