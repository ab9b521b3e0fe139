import { readFileSync } from 'node:fs';
import tls from 'node:tls';
import { Agent, type Dispatcher, ProxyAgent } from 'undici';

/** How a server is reached. */
export interface Route {
  /** May hold a password. */
  proxy?: string;
  proxyAuthorization?: string;
  /** Files of certificates to trust beside Node's and the system's. */
  certificateFiles: string[];
  trustsSystem: boolean;
  checksCertificate: boolean;
}

/** Where Linux distributions keep the system's certificates. Node reads that store by itself only from version 22.15. */
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

/** Node's own `fetch` gives up after five minutes without headers, which a long prompt on a CPU can take. */
const NO_TIME_LIMITS = { headersTimeout: 0, bodyTimeout: 0, autoSelectFamily: true };

const dispatchers = new Map<string, Dispatcher>();

export function dispatcherFor(url: string, route: Route): Dispatcher {
  const isSecure = [url, route.proxy].some((each) => each?.startsWith('https:'));
  const key = JSON.stringify([isSecure, route]);
  if (!dispatchers.has(key)) dispatchers.set(key, createDispatcher(route, isSecure));
  return dispatchers.get(key)!;
}

function createDispatcher(route: Route, isSecure: boolean): Dispatcher {
  const security = isSecure ? { ca: trustedCertificates(route), rejectUnauthorized: route.checksCertificate } : {};
  if (!route.proxy) return new Agent({ ...NO_TIME_LIMITS, connect: security });
  return new ProxyAgent({
    ...NO_TIME_LIMITS,
    uri: route.proxy,
    token: route.proxyAuthorization,
    requestTls: security,
    proxyTls: security,
    // Most proxies open tunnels only to port 443, so plain HTTP is forwarded instead.
    proxyTunnel: false,
  });
}

function trustedCertificates({ certificateFiles, trustsSystem }: Route): string[] {
  const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };
  const system = trustsSystem ? (getCACertificates?.('system') ?? SYSTEM_BUNDLES.flatMap(contentIfAny)) : [];
  return [...tls.rootCertificates, ...system, ...certificateFiles.flatMap(contentIfAny)];
}

function contentIfAny(file: string): string[] {
  try {
    return [readFileSync(file, 'utf8')];
  } catch {
    return [];
  }
}
