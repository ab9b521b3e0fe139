import { fetch as undiciFetch, Headers, type RequestInit as UndiciRequest } from 'undici';
import { ModelFault, throwIfCancelled } from '../fault';
import type { ServerAddress } from './address';
import { dispatcherFor } from './dispatcher';
import { faultOfError, faultOfResponse, stallFault } from './read-fault';

/** How long a server may stay silent, in milliseconds. */
export interface Patience {
  first: number;
  between: number;
}

/** For questions that a server answers without running a model. */
export const BRIEF: Patience = { first: 8000, between: 8000 };

export interface Channel {
  /** Carries the token, ends with the exchange, and throws a `ModelFault` for any status but success. */
  fetch: typeof fetch;
  /** Says that the server made progress. Headers and keep-alive lines are none. */
  heard(): void;
}

/**
 * Runs `talk` and turns whatever goes wrong into a `ModelFault`.
 * A cancel or a stall closes the socket, which is what makes a server stop working, also before its first token.
 */
export async function exchange<T>(
  address: ServerAddress,
  { patience, signal }: { patience: Patience; signal?: AbortSignal },
  talk: (channel: Channel) => Promise<T>,
): Promise<T> {
  throwIfCancelled(signal);
  const connection = new AbortController();
  const close = (): void => connection.abort();
  let silence = patience.first;
  let timer = setTimeout(close, silence);
  signal?.addEventListener('abort', close);
  try {
    return await talk({
      fetch: (url, init) => send(address, String(url), { ...(init as UndiciRequest), signal: connection.signal }),
      heard: () => {
        clearTimeout(timer);
        silence = patience.between;
        timer = setTimeout(close, silence);
      },
    });
  } catch (error) {
    throwIfCancelled(signal);
    if (connection.signal.aborted) throw stallFault(address, silence);
    throw error instanceof ModelFault ? error : faultOfError(address, error);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', close);
    close();
  }
}

/** For details that not every server offers. A cancel is still thrown. */
export async function ifOffered<T>(answer: Promise<T>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof ModelFault) return undefined;
    throw error;
  }
}

async function send(address: ServerAddress, url: string, init: UndiciRequest): Promise<Response> {
  const headers = new Headers(init.headers);
  if (address.authorization) headers.set('authorization', address.authorization);
  const dispatcher = dispatcherFor(url, address.route);
  // Following a redirect would send source code to a server that the user did not configure.
  const response = await undiciFetch(url, { ...init, headers, dispatcher, redirect: 'manual' } as UndiciRequest);
  // The Ollama client would print to standard output while it reads a failure, so it never sees one.
  if (!response.ok) {
    throw faultOfResponse(address, response.status, await response.text(), response.headers.get('retry-after'));
  }
  return response as unknown as Response;
}
