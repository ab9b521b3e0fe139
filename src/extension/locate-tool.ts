import { randomUUID } from 'node:crypto';
import { vscode } from './editor-api';
import { locateResult } from '../export/json';
import { signalOf } from './cancellation';
import type { EngineClient } from './connection/engine-client';
import type { Settings } from './settings';
import { requireFolder } from './workspace/workspace-files';

/**
 * Lets VS Code's chat agents rank methods. It changes no file, panel or history, and it asks no model: the caller is
 * one, and would not wait minutes for another.
 */
export function registerLocateTool(engine: EngineClient, settings: Settings): vscode.Disposable {
  return vscode.lm.registerTool<{ report: string; top?: number }>('culprit_locate', {
    prepareInvocation: () => ({ invocationMessage: 'Ranking the Java methods most likely at fault' }),
    async invoke({ input }, token) {
      requireFolder();
      const ranking = settings.ranking();
      const request = {
        id: randomUUID(),
        report: input.report,
        settings: { ...ranking, top: input.top ?? ranking.top },
      };
      const investigation = await engine.request('locate', request, signalOf(token));
      const text = JSON.stringify(locateResult(investigation));
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
    },
  });
}
