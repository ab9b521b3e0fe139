import { vscode } from '../editor-api';
import { recordLines } from '../../export/model-record';
import { pick } from '../commands/suspect-choice';
import type { EngineClient } from '../connection/engine-client';
import { inertLine } from '../inert-text';

/** Lists what each model has earned on this machine, and offers to forget it. */
export async function showModelRecords(engine: Pick<EngineClient, 'request'>): Promise<void> {
  const items = (await engine.request('modelRecords', {})).map((record) => {
    const [trusted, ...rest] = recordLines(record);
    return { label: inertLine(record.name), description: rest.join(' '), detail: trusted, record };
  });
  if (items.length === 0) {
    void vscode.window.showInformationMessage('No model has a record yet. Each takes a quiz when it is first asked.');
    return;
  }
  const { label, record } = await pick(items, 'Choose a model to read or reset its record');
  const detail = [...recordLines(record), '', 'All this is forgotten, and the model takes the quiz again.'].join('\n');
  if (await vscode.window.showWarningMessage(`Reset the record of ${label}?`, { modal: true, detail }, 'Reset')) {
    await engine.request('resetModelRecord', { id: record.id });
    void vscode.window.showInformationMessage(`The record of ${label} was reset.`);
  }
}
