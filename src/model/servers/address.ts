import { unescape } from 'node:querystring';
import { CulpritError } from '../../protocol/errors';
import type { ModelSettings } from '../../protocol/settings';
import type { Route } from './dispatcher';
import { proxyFor } from './proxy';

export const TOKEN_VARIABLE = 'CULPRIT_API_TOKEN';
const OLLAMA_PORT = '11434';
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;
/** What a server listens on to mean "everywhere". `OLLAMA_HOST` often holds one, and clients cannot connect to it. */
const WILDCARDS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' };

export interface ServerAddress {
  /** Safe to show: it holds no password. Has no final slash. */
  url: string;
  /** Absent when only the server can tell. */
  api?: 'ollama' | 'openai';
  isLocal: boolean;
  route: Route;
  authorization?: string;
  /** What must be blanked out of any text that comes back from the server. */
  secrets: string[];
}

export function serverAddress(settings: ModelSettings, environment: NodeJS.ProcessEnv): ServerAddress {
  const url = parseHost(settings.host?.trim() || environment.OLLAMA_HOST?.trim() || '127.0.0.1');
  const path = url.pathname.replace(/(\/api|\/chat\/completions)?\/*$/, '');
  const isLocal = LOOPBACK.test(url.hostname);
  const { network = {} } = settings;
  return {
    url: url.origin + path,
    api: settings.api ?? (/\/v\d+$/.test(path) ? 'openai' : undefined),
    isLocal,
    route: {
      proxy: isLocal ? undefined : proxyFor(url, network, environment)?.href,
      proxyAuthorization: network.proxyAuthorization,
      certificateFiles: [environment.NODE_EXTRA_CA_CERTS, environment.SSL_CERT_FILE].flatMap((file) => file || []),
      trustsSystem: network.systemCertificates !== false,
      checksCertificate: network.strictSsl !== false && environment.NODE_TLS_REJECT_UNAUTHORIZED !== '0',
    },
    ...credentials(url, settings.token?.trim() || environment[TOKEN_VARIABLE]?.trim()),
  };
}

function parseHost(written: string): URL {
  const host = written.replace(/^["']|["']$/g, '').replace(/^:(?=\d)/, '127.0.0.1:');
  const hasScheme = host.includes('://');
  const text = hasScheme ? host : `http://${/^::1?$/.test(host) ? `[${host}]` : host}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    // The text is not repeated, because it may hold a password.
    throw new CulpritError('input', "The model server's address is not valid. Write it like http://127.0.0.1:11434.");
  }
  url.hostname = WILDCARDS[url.hostname] ?? url.hostname;
  const hasPort = url.port !== '' || /:80(\/|$)/.test(text);
  if (!hasPort && url.protocol === 'http:' && (!hasScheme || LOOPBACK.test(url.hostname))) url.port = OLLAMA_PORT;
  return url;
}

function credentials(url: URL, token: string | undefined): Pick<ServerAddress, 'authorization' | 'secrets'> {
  if (token) {
    if (/[^ -~]/.test(token)) {
      throw new CulpritError('input', "The model server's token holds a line break or other odd sign. Set it again.");
    }
    const bare = token.replace(/^Bearer\s+/i, '');
    return { authorization: `Bearer ${bare}`, secrets: [bare] };
  }
  if (!url.username) return { secrets: [] };
  const password = unescape(url.password);
  const encoded = Buffer.from(`${unescape(url.username)}:${password}`).toString('base64');
  return { authorization: `Basic ${encoded}`, secrets: [encoded, password].filter(Boolean) };
}
