import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { modelStatus } from '../../src/model/connect';
import { serverAddress } from '../../src/model/servers/address';
import { unusedAddress } from '../support/model-server';
import { temporaryFolder } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';
import { serve } from './stand-in';

/** Only the test's proxy ever sees this name, and it connects to a loopback port instead. */
const HOST = 'models.invalid';

afterEach(() => vi.unstubAllEnvs());

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** Wants the password `secret`, and leads everything to one loopback port. */
async function startProxy(port: number) {
  const isAllowed = ({ headers }) => headers['proxy-authorization'] === `Basic ${btoa('user:secret')}`;
  const proxy = createServer((request, response) => {
    if (!isAllowed(request)) return response.writeHead(407).end();
    const options = { host: '127.0.0.1', port, method: request.method, path: new URL(request.url!).pathname };
    request.pipe(forward(options, (answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.headers))));
  }).on('connect', (request, socket) => {
    if (!isAllowed(request)) return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket.on('error', () => onward.destroy());
    socket.pipe(onward.on('error', () => socket.destroy())).pipe(socket);
  });
  const host = `127.0.0.1:${await listen(proxy)}`;
  return (password = 'secret') => ({ proxy: `http://user:${password}@${host}` });
}

function withoutExceptions() {
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
}

test.each([
  ['https://llm.example.com', { HTTPS_PROXY: 'proxy:3128' }, {}, 'http://proxy:3128/'],
  ['http://llm.example.com', { HTTPS_PROXY: 'proxy:3128' }, {}, undefined],
  ['http://llm.example.com', { all_proxy: 'http://all' }, {}, 'http://all/'],
  ['http://llm.example.com', { http_proxy: 'http://a' }, { proxy: 'http://b' }, 'http://b/'],
  ['localhost', { http_proxy: 'http://a' }, { proxy: 'http://b' }, undefined],
  ['0.0.0.0', { http_proxy: 'http://a' }, {}, undefined],
  ['llm.example.com', { http_proxy: 'http://a', NO_PROXY: 'other, .example.com' }, {}, undefined],
  ['llm.example.com', { http_proxy: 'http://a', no_proxy: 'ample.com,' }, {}, 'http://a/'],
  ['llm.example.com', { http_proxy: 'http://a', no_proxy: 'example.com:80' }, {}, 'http://a/'],
  ['llm.example.com', { http_proxy: 'http://a' }, { noProxy: ['*.example.com:11434'] }, undefined],
  ['192.0.2.7', { http_proxy: 'http://a', no_proxy: '192.0.2.0/24' }, {}, undefined],
  ['192.0.2.7', { http_proxy: 'http://a', no_proxy: '192.0.2.0/30,192.0.2.0/99' }, {}, 'http://a/'],
])('the proxy for %s with %j and %j', (host, environment, network, proxy) => {
  expect(serverAddress({ host, network }, environment).route.proxy).toBe(proxy);
});

test('a proxy of another kind is refused without its password', () => {
  expect(() => serverAddress({ host: HOST }, { ALL_PROXY: 'socks5://user:secret@a' })).toThrow(
    /^The proxy is not an http:\/\/ or https:\/\/ address\. Correct it, or add models\.invalid to NO_PROXY\.$/,
  );
});

test('a server is reached through a proxy, and a failure of the proxy is named', async () => {
  withoutExceptions();
  const network = await startProxy(Number(new URL((await serve()).url).port));
  expect(await modelStatus({ host: HOST, network: network() })).toMatchObject({ state: 'ready' });
  for (const failing of [network('mistaken'), { proxy: await unusedAddress() }]) {
    const status = await modelStatus({ host: HOST, network: failing });
    expect(status).toMatchObject({
      state: 'unreachable',
      message: expect.stringMatching(/^The proxy at http:\/\/127/),
    });
    expect(JSON.stringify(status)).not.toContain('mistaken');
  }
});

describeWith(
  [{ present: findProgram('openssl'), otherwise: 'openssl is not on PATH.' }],
  "a company's certificate",
  () => {
    test('is named as the cause until it is trusted, directly and through a tunnel', async () => {
      withoutExceptions();
      const folder = temporaryFolder();
      const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
      const subject = ['-subj', '/CN=test', '-addext', `subjectAltName=IP:127.0.0.1,DNS:${HOST}`];
      const creation = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject];
      execFileSync('openssl', creation, { stdio: 'ignore' });
      const port = await listen(
        createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) =>
          response.end(JSON.stringify({ models: [{ name: 'secure:7b' }] })),
        ),
      );
      const ways = [
        { host: `https://127.0.0.1:${port}` },
        { host: `https://${HOST}`, network: (await startProxy(port))() },
      ];
      for (const way of ways) {
        expect(await modelStatus(way)).toMatchObject({
          message: expect.stringMatching(/certificate .* is not trusted/),
        });
      }
      expect(await modelStatus({ ...ways[0], network: { strictSsl: false } })).toMatchObject({ state: 'ready' });
      vi.stubEnv('SSL_CERT_FILE', cert);
      for (const way of ways) expect(await modelStatus(way)).toMatchObject({ state: 'ready', model: 'secure:7b' });
    });
  },
);
