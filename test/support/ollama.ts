import { serveOllama, startServer, TEST_MODEL, testModelWeights } from '../../scripts/test-model.mjs';
import { findProgram, type Requirement } from './programs';

export { TEST_MODEL };

export interface RealServer {
  url: string;
  close(): Promise<void>;
}

const testModel: Requirement = {
  present: testModelWeights(),
  otherwise: `The model ${TEST_MODEL} is missing: run "node scripts/import-test-model.mjs".`,
};

export const ollamaRequirements: Requirement[] = [
  { present: findProgram('ollama'), otherwise: 'ollama is not on PATH: install it from ollama.com or conda-forge.' },
  testModel,
];

export const llamaServerRequirements: Requirement[] = [
  { present: findProgram('llama-server'), otherwise: 'llama-server is not on PATH: install llama.cpp.' },
  testModel,
];

/** A real Ollama on a free loopback port, with `TEST_MODEL` installed and running on one thread. */
export function startOllama(): Promise<RealServer> {
  return serveOllama();
}

/** A real llama.cpp server with the same weights, which asks for `token`. */
export function startLlamaServer({
  token,
  contextTokens,
}: {
  token: string;
  contextTokens: number;
}): Promise<RealServer> {
  const options = { model: testModelWeights(), alias: TEST_MODEL, 'ctx-size': contextTokens, threads: 1, parallel: 1 };
  return startServer('/health', (port) => ({
    command: [
      'llama-server',
      ...Object.entries({ ...options, host: '127.0.0.1', port, 'api-key': token, 'chat-template': 'chatml' }).flatMap(
        ([name, value]) => [`--${name}`, String(value)],
      ),
    ],
  }));
}
