import { Command } from 'commander';
import { diagnose } from '../engine/services';
import { diagnosisNote } from '../export/diagnosis-note';
import { percent } from '../export/phrases';
import type { Diagnosis } from '../protocol/model-status';
import { modelSettingsOf, withModelOptions, type ModelFlags } from './model-options';
import { print, printable, printJson } from './terminal';

export function doctorCommand(): Command {
  const command = new Command('doctor')
    .description('test the model server with a real generation')
    .option('--json', 'print the findings as JSON');
  return withModelOptions(command).action(runDoctor);
}

async function runDoctor(flags: ModelFlags & { json?: boolean }): Promise<void> {
  const diagnosis = await diagnose(modelSettingsOf(flags));
  if (flags.json) await printJson(diagnosis);
  else await print(printable(describe(diagnosis)));
  if (!diagnosis.ok) process.exitCode = 1;
}

function describe(diagnosis: Diagnosis): string {
  const { ok, url, version, model, contextTokens, gpuShare, tokensPerSecond, problem } = diagnosis;
  const rows = [
    ['Server', url],
    ['Version', version],
    ['Model', model],
    ['Context', contextTokens && `${contextTokens} tokens`],
    ['GPU', ok && placement(gpuShare)],
    ['Speed', tokensPerSecond && `${Math.round(tokensPerSecond)} tokens a second`],
    ['Note', diagnosisNote(diagnosis)],
    ['Result', ok ? 'The model answered. The agents can run.' : problem],
  ] as const;
  return rows.map(([label, value]) => (value ? `${label.padEnd(9)}${value}\n` : '')).join('');
}

function placement(gpuShare: number | undefined): string {
  if (gpuShare === undefined) return 'the server does not say';
  return gpuShare === 0 ? 'no, the model runs on the CPU' : `${percent(gpuShare)} of the model is in GPU memory`;
}
