import { vscode } from '../editor-api';
import type { Revision } from '../../protocol/attachments';
import type { EngineClient } from '../connection/engine-client';
import { inertLine } from '../inert-text';

type Item = vscode.QuickPickItem & { revision?: string };

const GROUPS: Record<Revision['kind'], string> = { tag: 'Tags', commit: 'Recent commits' };

/** Offers the tags and the recent commits, and last whatever is typed, such as a branch or `HEAD~20`. */
export async function chooseRevision(engine: Pick<EngineClient, 'request'>): Promise<string> {
  const listed = (await engine.request('revisions', {})).flatMap(
    ({ kind, name, date, subject }, index, all): Item[] => [
      ...(kind === all[index - 1]?.kind ? [] : [{ label: GROUPS[kind], kind: vscode.QuickPickItemKind.Separator }]),
      { label: inertLine(name), description: `${date} ${inertLine(subject)}`, revision: name },
    ],
  );
  const picker = vscode.window.createQuickPick<Item>();
  Object.assign(picker, {
    title: 'The Last Version That Worked',
    placeholder: 'Choose a tag or a commit, or type any revision',
    matchOnDescription: true,
    items: listed,
  });
  picker.onDidChangeValue((value) => {
    const revision = value.trim();
    const isNew = revision && !listed.some((item) => item.revision === revision);
    // This label does not match what is typed, so the editor sorts it below all that do.
    picker.items = isNew ? [...listed, { label: 'Use what is typed', alwaysShow: true, revision }] : listed;
  });
  return new Promise<string>((resolve, reject) => {
    picker.onDidAccept(() => picker.selectedItems[0]?.revision && resolve(picker.selectedItems[0].revision));
    picker.onDidHide(() => reject(new vscode.CancellationError()));
    picker.show();
  }).finally(() => picker.dispose());
}
