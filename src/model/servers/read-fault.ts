import { messageOf } from '../../protocol/errors';
import { type FaultKind, ModelFault } from '../fault';
import { type ServerAddress, TOKEN_VARIABLE } from './address';

const OUT_OF_MEMORY = /out of memory|more (system )?memory|(unable|failed) to allocate|cudaMalloc|insufficient memory/i;
const OVERFLOW = /context (length|size|window)|exceeds? .*context|max_model_len|prompt (is )?too long/i;
const CUT_SHORT = /^terminated$|did not receive done/i;
const UNTRUSTED = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;
const BROKEN_CONNECTION = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;

export function faultOfResponse(
  address: ServerAddress,
  status: number,
  body: string,
  retryAfter: string | null,
): ModelFault {
  const said = quote(address, `${status} ${errorText(body)}`);
  const [kind, problem, advice] = faultInWords(body) ?? faultInStatus(status);
  const { proxy } = address.route;
  const through = proxy ? `, or the proxy at ${new URL(proxy).origin},` : '';
  return new ModelFault(kind, `The model server at ${address.url}${through} ${problem} (${said}). ${advice}`, {
    retryAfterMilliseconds: retryAfter ? millisecondsOf(retryAfter) : undefined,
  });
}

/** For a failure of the network, or one that the server reports in the middle of a reply. */
export function faultOfError(address: ServerAddress, error: unknown): ModelFault {
  const message = messageOf(error);
  const cause = rootCause(error);
  const server = `The model server at ${address.url}`;
  if (CUT_SHORT.test(message) || BROKEN_CONNECTION.test(cause?.code ?? '')) {
    return new ModelFault('cut-short', `${server} broke off its reply. See the server's log.`);
  }
  if (message === 'fetch failed') return unreachableFault(address, cause);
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

export function strangerFault({ url }: ServerAddress, advice = 'Check the address.'): ModelFault {
  return new ModelFault(
    'not-found',
    `What answers at ${url} is neither Ollama nor an OpenAI-compatible server. ${advice}`,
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

function rootCause(error: unknown): NodeJS.ErrnoException | undefined {
  return error instanceof Error && error.cause instanceof Error ? (rootCause(error.cause) ?? error.cause) : undefined;
}

function unreachableFault(
  address: ServerAddress,
  { code = '', message = '' }: Partial<NodeJS.ErrnoException> = {},
): ModelFault {
  const cause = code === 'ECONNREFUSED' ? 'connection refused' : quote(address, message || code || 'no reason given');
  if (UNTRUSTED.test(code)) {
    return new ModelFault(
      'refused',
      `The certificate of ${address.url} is not trusted (${cause}). If it is your company's, add its authority to the system's certificates or name its file in NODE_EXTRA_CA_CERTS.`,
    );
  }
  if (address.route.proxy) {
    return new ModelFault(
      'unreachable',
      `The proxy at ${new URL(address.route.proxy).origin} did not connect to ${address.url} (${cause}). Check the proxy and its password, or add the server to NO_PROXY.`,
    );
  }
  const advice =
    address.isLocal && address.api !== 'openai'
      ? 'To get the agents, install Ollama from ollama.com, or start it with "ollama serve".'
      : 'To get the agents, start the server or correct its address.';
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
