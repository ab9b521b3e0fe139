import { join } from 'node:path';
import { locate } from '../../src/investigation/locate';
import { openRecords } from '../../src/investigation/trust/records';
import { connectModels } from '../../src/model/connect';
import { Prompts } from '../../src/model/prompts';
import type { ModelStage } from '../../src/protocol/investigation';
import type { Effort } from '../../src/protocol/settings';
import { rankMethods } from '../../src/ranking/ranker';
import { withCachedReplies } from './cached-models';
import { fileNameOf, INSTALL_DIRECTORY } from './locations';
import { DEPTH } from './metrics';
import type { Ranker } from './rankers';

export interface AgentOptions {
  model?: string;
  smallModel?: string;
  host?: string;
  effort?: Effort;
  skip?: ModelStage[];
  cache: string;
}

/** The whole pipeline with a model, under a name that tells its options. Nothing if no model option was given. */
export async function agentsRanker(options: AgentOptions): Promise<[name: string, rank: Ranker] | undefined> {
  const { model, smallModel, host, effort, skip, cache } = options;
  if (!model && !smallModel && !host && !effort && !skip) return undefined;
  const settings = { models: { model, smallModel, host }, effort, skip, top: DEPTH };
  // Connecting here makes a missing model an error. Inside `locate` it would quietly give the instant ranking.
  const models = withCachedReplies(await connectModels(settings.models), join(cache, 'replies'));
  const prompts = new Prompts(join(INSTALL_DIRECTORY, 'prompts'));
  const records = openRecords(cache);
  const rank: Ranker = async ({ case: { id }, report, codebase, history, weights }) => {
    const { suspects, files, stages } = await locate(
      { id, report, codebase, history, settings, prompts, records, connect: async () => models },
      (request) => rankMethods({ ...request, weights }),
    );
    for (const { name, status, detail } of stages) if (status === 'failed') console.error(`${id}: ${name}: ${detail}`);
    return { methods: suspects, files: files.map(({ file }) => file) };
  };
  const names = new Set([models.large.name, models.small.name]);
  return [
    fileNameOf(['agents', ...names, effort ?? 'thorough', ...(skip ?? []).map((stage) => `no-${stage}`)].join('_')),
    rank,
  ];
}
