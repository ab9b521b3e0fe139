import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { z } from 'zod';
import { version } from '../../package.json';
import type { Engine } from '../engine/engine';
import { locateResult } from '../export/json';
import { Pager } from '../export/pager';
import type { LocateSettings } from '../protocol/settings';

const annotations = { readOnlyHint: true, openWorldHint: false };
const methodInput = { method: z.string().describe('A method id from another result, or a name like Cart.total') };

/** Every tool answers through this, so that no result is longer than a page. */
type Answer = (result: object) => CallToolResult;

/** Serves until the client closes standard input. The SDK turns a thrown error into a tool error with its message. */
export async function serveMcp(engine: Engine, settings: LocateSettings): Promise<void> {
  const server = new McpServer({ name: 'culprit', version });
  const pager = new Pager('Call the tool "more" with a cursor to read on.');
  const answer: Answer = (result) => toolResult(pager.first(result));
  registerLocate(server, engine, settings, answer);
  registerBrowsing(server, engine, answer);
  registerMore(server, pager);
  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
  await server.close();
}

function registerLocate(server: McpServer, engine: Engine, settings: LocateSettings, answer: Answer): void {
  server.registerTool(
    'locate',
    {
      description:
        'Rank the Java and Kotlin methods of the workspace that are most likely at fault for a bug report, ' +
        'with reasons and call chains. Use it before searching by hand.',
      inputSchema: {
        report: z.string().describe('The whole report as it was written: title, prose, stack traces, logs'),
        top: z.number().int().min(1).optional().describe('How many methods to list (default 10)'),
        includeTests: z.boolean().optional().describe('Let test code be a suspect'),
        agents: z
          .boolean()
          .optional()
          .describe("Let the user's local model refine the ranking, which can take minutes"),
      },
      annotations,
    },
    async ({ report, top, includeTests, agents }, { signal }) => {
      const chosen = { ...settings, top, includeTests, models: agents ? settings.models : undefined };
      return answer(locateResult(await engine.locate({ id: randomUUID(), report, settings: chosen }, signal)));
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
