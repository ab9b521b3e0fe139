import { randomUUID } from 'node:crypto';
import { vscode } from './editor-api';
import { locateResult } from '../export/json';
import { Pager } from '../export/pager';
import { signalOf } from './cancellation';
import type { EngineClient } from './connection/engine-client';
import type { Settings } from './settings';
import { requireFolder } from './workspace/workspace-files';

interface ToolInput {
  report?: string;
  top?: number;
  cursor?: string;
}

/**
 * Lets VS Code's chat agents rank methods. It changes no file, panel or history, and it asks no model: the caller is
 * one, and would not wait minutes for another.
 */
export function registerLocateTool(engine: EngineClient, settings: Settings): vscode.Disposable {
  const pager = new Pager('Call this tool again with only a cursor to read on.');

  async function locate({ report = '', top }: ToolInput, token: vscode.CancellationToken): Promise<object> {
    requireFolder();
    const ranking = settings.ranking();
    const request = { id: randomUUID(), report, settings: { ...ranking, top: top ?? ranking.top } };
    return locateResult(await engine.request('locate', request, signalOf(token)));
  }

  return vscode.lm.registerTool<ToolInput>('culprit_locate', {
    prepareInvocation: () => ({ invocationMessage: 'Ranking the methods most likely at fault' }),
    async invoke({ input }, token) {
      const page = input.cursor ? pager.next(input.cursor) : pager.first(await locate(input, token));
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(JSON.stringify(page))]);
    },
  });
}
