import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { randomUUID } from 'node:crypto';
import { type EventEmitter, once } from 'node:events';
import { z } from 'zod';
import { version } from '../../package.json';
import type { Engine } from '../engine/engine';
import { locateResult } from '../export/json';
import { Pager } from '../export/pager';
import { CulpritError } from '../protocol/errors';
import type { LocateSettings } from '../protocol/settings';
import { attachmentRequestsOf } from './attachment-options';

const annotations = { readOnlyHint: true, openWorldHint: false };
const NO_CONSENT =
  "Running a test runs the workspace's code, so the user must start this server with --allow-tests. " +
  'Until then, give the failure as the report, or JaCoCo XML as coverage.';
const methodInput = { method: z.string().describe('A method id from another result, or a name like Cart.total') };

export interface McpOptions {
  settings: LocateSettings;
  /** What a client's relative paths start from. */
  folder: string;
  /** The user's consent to running code, which no client can give. */
  allowsTests: boolean;
  /** Tells the progress of an investigation's attachments under its id. */
  events: EventEmitter;
}

/** Every tool answers through this, so that no result is longer than a page. */
type Answer = (result: object) => CallToolResult;

/** Serves until the client closes standard input. The SDK turns a thrown error into a tool error with its message. */
export async function serveMcp(engine: Engine, options: McpOptions): Promise<void> {
  const server = new McpServer({ name: 'culprit', version });
  const pager = new Pager('Call the tool "more" with a cursor to read on.');
  const answer: Answer = (result) => toolResult(pager.first(result));
  registerLocate(server, engine, options, answer);
  registerBrowsing(server, engine, answer);
  registerApplication(server, engine, answer);
  registerMore(server, pager);
  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  await server.close();
}

function registerLocate(server: McpServer, engine: Engine, options: McpOptions, answer: Answer): void {
  const { settings, folder, allowsTests, events } = options;
  server.registerTool(
    'locate',
    {
      description:
        'Rank the Java and Kotlin methods of the workspace that are most likely at fault for a bug report, ' +
        'with reasons and call chains. Use it before searching by hand.',
      inputSchema: {
        report: z
          .string()
          .optional()
          .describe(
            'The whole report as it was written: title, prose, stack traces, logs, or JUnit XML. Optional with test or coverage',
          ),
        test: z
          .string()
          .optional()
          .describe(
            `A failing test to run for its coverage, as Class#method.${allowsTests ? '' : ' The user has not allowed this'}`,
          ),
        testTimeout: z.number().int().min(1).optional().describe('Seconds for each build of the test (default 300)'),
        coverage: z.array(z.string()).optional().describe('Paths of JaCoCo XML reports of runs that failed'),
        passingCoverage: z.array(z.string()).optional().describe('Paths of JaCoCo XML reports of runs that passed'),
        since: z
          .union([z.string(), z.literal(false)])
          .optional()
          .describe(
            'The last version that worked: a git tag, branch or commit. False ignores one that the report names',
          ),
        top: z.number().int().min(1).optional().describe('How many methods to list (default 10)'),
        includeTests: z.boolean().optional().describe('Let test code be a suspect'),
        agents: z
          .boolean()
          .optional()
          .describe("Let the user's local model refine the ranking, which can take minutes"),
      },
      annotations: allowsTests ? { readOnlyHint: false, openWorldHint: true } : annotations,
    },
    async ({ report = '', top, includeTests, agents, ...flags }, { signal, _meta, sendNotification }) => {
      if (flags.test !== undefined && !allowsTests) throw new CulpritError('input', NO_CONSENT);
      const [id, attach, progressToken] = [randomUUID(), attachmentRequestsOf(flags, folder), _meta?.progressToken];
      let progress = 0;
      events.on(id, (message: string) => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        sendNotification({ method: 'notifications/progress', params }).catch(() => undefined);
      });
      const chosen = { ...settings, top, includeTests, models: agents ? settings.models : undefined };
      const located = engine.locate({ id, report, attach, settings: chosen }, signal);
      return answer(locateResult(await located.finally(() => events.removeAllListeners(id))));
    },
  );
}

function registerBrowsing(server: McpServer, engine: Engine, answer: Answer): void {
  const descriptions = {
    callers: 'List the methods that call a method, and the methods that it overrides.',
    callees: 'List the workspace methods that a method calls, and the methods that override it.',
  };
  for (const name of ['callers', 'callees'] as const) {
    server.registerTool(
      name,
      { description: descriptions[name], inputSchema: methodInput, annotations },
      async ({ method }, { signal }) => answer({ [name]: await (await engine.browse(signal))[name](method) }),
    );
  }
  server.registerTool(
    'source',
    { description: "Give a method's source code and its place.", inputSchema: methodInput, annotations },
    async ({ method }, { signal }) => answer(await (await engine.browse(signal)).source(method)),
  );
}

function registerApplication(server: McpServer, engine: Engine, answer: Answer): void {
  server.registerTool(
    'routes',
    {
      description: 'List the HTTP routes of the workspace with their handlers, or find the handler of one request.',
      inputSchema: { request: z.string().optional().describe('A path or URL, after its verb: POST /orders/42/cancel') },
      annotations,
    },
    async ({ request }, { signal }) => answer({ routes: (await engine.browse(signal)).routes(request) }),
  );
  server.registerTool(
    'path',
    {
      description:
        'Find a shortest way from one method to another, or to an SQL statement or a template, through calls, ' +
        'overrides, events, mappers and advice. The path is empty if there is none.',
      inputSchema: { from: methodInput.method, to: methodInput.method },
      annotations,
    },
    async ({ from, to }, { signal }) => answer({ path: await (await engine.browse(signal)).path(from, to) }),
  );
}

function registerMore(server: McpServer, pager: Pager): void {
  server.registerTool(
    'more',
    {
      description: 'Read on in a list or a text that an earlier result cut short.',
      inputSchema: { cursor: z.string().describe('A cursor from "more" in that result') },
      annotations,
    },
    ({ cursor }) => toolResult(pager.next(cursor)),
  );
}

function toolResult(result: object): CallToolResult {
  return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: { ...result } };
}
