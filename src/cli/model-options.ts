import { Option, type Command } from 'commander';
import type { ModelStage } from '../protocol/investigation';
import type { BudgetLimits, Effort, LocateSettings, ModelSettings } from '../protocol/settings';
import { positiveInteger, stageList } from './option-values';

export interface ModelFlags {
  model?: string | false;
  smallModel?: string;
  host?: string;
  api?: ModelSettings['api'];
  context?: number;
  concurrency?: number;
  allowCloud?: boolean;
}

export interface BudgetFlags {
  maxCalls?: number;
  maxPromptTokens?: number;
  maxOutputTokens?: number;
}

export interface AgentFlags extends ModelFlags, BudgetFlags {
  effort?: Effort;
  skip?: ModelStage[];
}

export function withModelOptions(command: Command): Command {
  return command
    .option('--model <name>', 'the model that reasons (default: the best one installed)')
    .option('--small-model <name>', 'the model that restructures and filters')
    .option('--host <url>', 'the model server (default: OLLAMA_HOST, else Ollama on this machine)')
    .addOption(new Option('--api <kind>', "the server's protocol (default: ollama)").choices(['ollama', 'openai']))
    .option(
      '--context <tokens>',
      "the model's context size (default: 8192 to 32768, as the server can afford)",
      positiveInteger,
    )
    .option('--concurrency <n>', 'how many requests the server is sent at a time', positiveInteger)
    .option('--allow-cloud', 'allow models that Ollama runs in its cloud; your code is sent there');
}

export function withBudgetOptions(command: Command): Command {
  return command
    .option('--max-calls <n>', 'ceiling on model calls', positiveInteger)
    .option('--max-prompt-tokens <n>', 'ceiling on prompt tokens', positiveInteger)
    .option('--max-output-tokens <n>', 'ceiling on output tokens', positiveInteger);
}

export function withAgentOptions(command: Command): Command {
  let modelRefused = false;
  return (
    withBudgetOptions(withModelOptions(command))
      .option('--no-model', 'rank without a model, and contact no server')
      .option('--no-history', 'do not run git to read the history')
      .addOption(
        new Option('--effort <effort>', 'how far the agents go (default: thorough)').choices(['quick', 'thorough']),
      )
      .option('--skip <stages>', 'agent stages to leave out, separated by commas', stageList)
      // Both flags set one value, and --no-model must win wherever it stands.
      .on('option:no-model', () => (modelRefused = true))
      .hook('preAction', () => {
        if (modelRefused) command.setOptionValue('model', false);
      })
  );
}

export function modelSettingsOf(flags: ModelFlags): ModelSettings {
  const { model, smallModel, host, api, context, concurrency, allowCloud } = flags;
  return {
    model: model || undefined,
    smallModel,
    host,
    api,
    contextTokens: context,
    concurrency,
    allowCloudModels: allowCloud,
  };
}

export function budgetOf({ maxCalls, maxPromptTokens, maxOutputTokens }: BudgetFlags): Partial<BudgetLimits> {
  return {
    ...(maxCalls && { calls: maxCalls }),
    ...(maxPromptTokens && { promptTokens: maxPromptTokens }),
    ...(maxOutputTokens && { outputTokens: maxOutputTokens }),
  };
}

export function locateSettingsOf(flags: AgentFlags): LocateSettings {
  return {
    models: flags.model === false ? undefined : modelSettingsOf(flags),
    effort: flags.effort,
    skip: flags.skip,
    budget: budgetOf(flags),
  };
}
