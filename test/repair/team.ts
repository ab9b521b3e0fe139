import { join } from 'node:path';
import { Prompts } from '../../src/model/prompts';
import { plainMethod } from '../../src/protocol/method';
import type { Repair, RepairRequest } from '../../src/protocol/repair';
import { proposeFix } from '../../src/repair/propose-fix';
import { openIndex } from '../support/codebase';
import { installDirectory, temporaryFolder } from '../support/paths';
import { type Script, scriptedModels } from '../support/scripted-model';

export const prompts = new Prompts(join(installDirectory, 'prompts'));

export const java = (code: string, file?: string) => `${file ? `File: ${file}\n` : ''}\`\`\`java\n${code}\n\`\`\``;

const IN_ANY_CLASS = ['class', 'int', 'return', '{', '}', '(', ')'];

export const planOf = (strategy: string, ...roles: (string | [string, number])[]) => ({
  strategy,
  specialists: roles.map((entry, index) => {
    const [role, order] = typeof entry === 'string' ? [entry, index + 1] : entry;
    return {
      role,
      order,
      line: IN_ANY_CLASS[index],
      task: `The task of the ${role}.`,
      prompt: `Instructions for the ${role}.`,
    };
  }),
});

export const STRATEGIES = ['Correct the operator.', 'Guard against negative input.', 'Rewrite with a loop.'];

/** A leader that hires one specialist a round and accepts whatever the facts allow. */
export const WILLING_LEADER = {
  'repair/analyse': { problem: 'A wrong sign.', complexity: 'simple' },
  'repair/plan': STRATEGIES.map((strategy) => planOf(strategy, 'Arithmetic reviewer')),
  'repair/judge': { reasoning: 'It adds now.', decision: 'accept' },
};

/** An indexed folder, and a way to have a scripted team repair it. */
export async function workspaceOf(files: Record<string, string | Uint8Array>) {
  const folder = temporaryFolder(files);
  const index = await openIndex(folder);
  await index.refresh();
  const roots = [{ name: 'workspace', path: folder }];

  const step = (name: string) => {
    const method = index.codebase.methods.find((candidate) => candidate.name === name)!;
    return { ...plainMethod(method), line: method.startLine };
  };
  /** The last of the methods is the suspect, and all are its chain. */
  const suspect = (...names: string[]) => ({
    ...step(names.at(-1)!),
    rank: 1,
    score: 1,
    reasons: [],
    chain: names.map(step),
  });

  async function fix(
    request: Partial<RepairRequest>,
    script: Script,
    options: { signal?: AbortSignal; contextTokens?: number } = {},
  ) {
    const models = scriptedModels({ ...WILLING_LEADER, ...script }, options);
    const updates: Repair[] = [];
    const context = {
      codebase: index.codebase,
      roots,
      installDirectory,
      models,
      prompts,
      signal: options.signal,
    };
    const repair = await proposeFix({
      ...context,
      request: { models: {}, ...request },
      onUpdate: (update) => updates.push(update),
    });
    const promptsOf = (task: string) =>
      models.requests.flatMap((asked) => (asked.task === `repair/${task}` ? [asked.prompt] : []));
    return { ...repair, updates, promptsOf };
  }
  return { folder, index, roots, suspect, fix };
}
