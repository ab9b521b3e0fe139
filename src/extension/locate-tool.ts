import { randomUUID } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { vscode } from './editor-api';
import { locateResult } from '../export/json';
import { Pager } from '../export/pager';
import type { AttachmentRequest } from '../protocol/attachments';
import { signalOf } from './cancellation';
import type { EngineClient } from './connection/engine-client';
import type { Settings } from './settings';
import { fileOfUri, requireFolder, uriOfFile } from './workspace/workspace-files';

interface ToolInput {
  report?: string;
  since?: string;
  coverage?: string[];
  passingCoverage?: string[];
  top?: number;
  cursor?: string;
}

/**
 * Lets VS Code's chat agents rank methods. It changes no file, panel or history, and runs no test. It asks no model:
 * the caller is one, and would not wait minutes for another.
 */
export function registerLocateTool(engine: EngineClient, settings: Settings): vscode.Disposable {
  const pager = new Pager('Call this tool again with only a cursor to read on.');

  async function locate(
    { report = '', top, ...attached }: ToolInput,
    token: vscode.CancellationToken,
  ): Promise<object> {
    requireFolder();
    const ranking = settings.ranking();
    const request = {
      id: randomUUID(),
      report,
      attach: requestsOf(attached),
      settings: { ...ranking, top: top ?? ranking.top },
    };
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

function requestsOf({ since, coverage = [], passingCoverage = [] }: ToolInput): AttachmentRequest[] {
  const pathOf = (given: string): string =>
    uriOfFile((isAbsolute(given) && fileOfUri(vscode.Uri.file(given))) || given).fsPath;
  const [failing, passing] = [coverage.map(pathOf), passingCoverage.map(pathOf)];
  return [
    ...(since ? [{ kind: 'since' as const, revision: since }] : []),
    ...(failing.length + passing.length > 0 ? [{ kind: 'coverage' as const, failing, passing }] : []),
  ];
}
