import { BlockList, isIP } from 'node:net';
import { CulpritError } from '../../protocol/errors';
import type { NetworkSettings } from '../../protocol/settings';

/** The proxy that the editor's settings name for a server, or else the environment's. It may hold a password. */
export function proxyFor(server: URL, network: NetworkSettings, environment: NodeJS.ProcessEnv): URL | undefined {
  const variable = (name: string): string | undefined =>
    environment[name]?.trim() || environment[name.toUpperCase()]?.trim() || undefined;
  const written = network.proxy?.trim() || variable(`${server.protocol.slice(0, -1)}_proxy`) || variable('all_proxy');
  const exceptions = [...(network.noProxy ?? []), ...(variable('no_proxy')?.split(/[\s,]+/) ?? [])];
  if (!written || exceptions.some((exception) => covers(exception.trim().toLowerCase(), server))) return undefined;
  const text = written.includes('://') ? written : `http://${written}`;
  const proxy = URL.canParse(text) ? new URL(text) : undefined;
  if (proxy && ['http:', 'https:'].includes(proxy.protocol)) return proxy;
  // The text is not repeated, because it may hold a password.
  throw new CulpritError(
    'input',
    `The proxy is not an http:// or https:// address. Correct it, or add ${server.hostname} to NO_PROXY.`,
  );
}

/** An exception is `*`, a range of addresses, or a host with its subdomains and perhaps a port. */
function covers(exception: string, server: URL): boolean {
  const bare = server.hostname.replace(/^\[|\]$/g, '');
  if (exception === '*' || exception === bare) return true;
  const [, first = '', bits] = /^(.+)\/(\d+)$/.exec(exception) ?? [];
  if (bits) return isInRange(bare, first, Number(bits));
  const [, host, port] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(exception) ?? [];
  const serverPort = server.port || (server.protocol === 'https:' ? '443' : '80');
  return host !== undefined && `.${server.hostname}`.endsWith(`.${host}`) && (!port || port === serverPort);
}

function isInRange(address: string, first: string, bits: number): boolean {
  const version = isIP(address);
  if (version === 0 || version !== isIP(first) || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const range = new BlockList();
  range.addSubnet(first, bits, family);
  return range.check(address, family);
}
