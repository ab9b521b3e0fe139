import { Command, Option } from 'commander';
import { randomUUID } from 'node:crypto';
import { locateResult } from '../export/json';
import { investigationToMarkdown } from '../export/markdown';
import { investigationToText } from '../export/text';
import { type AttachmentFlags, attachmentRequestsOf, withAttachmentOptions } from './attachment-options';
import { locateSettingsOf, withAgentOptions, type AgentFlags } from './model-options';
import { positiveInteger } from './option-values';
import { readPipedReport, readReportArgument } from './report-input';
import { print, printable, printJson, warn } from './terminal';
import { withEngine, withWorkspaceOptions, type WorkspaceFlags } from './workspace-options';

interface LocateFlags extends WorkspaceFlags, AgentFlags, AttachmentFlags {
  json?: boolean;
  format?: 'text' | 'json' | 'markdown';
  top?: number;
  includeTests?: boolean;
}

export function locateCommand(): Command {
  const command = new Command('locate')
    .description('rank the methods most likely at fault for a bug report')
    .argument('[report]', 'a text file or JUnit XML, or - for standard input (the default)')
    .addOption(new Option('--format <format>', 'the output (default: text)').choices(['text', 'json', 'markdown']))
    .option('--json', 'the same as --format json')
    .option('--top <n>', 'how many methods, and how many files, to list (default: 10)', positiveInteger)
    .option('--include-tests', 'let test code be a suspect');
  return withAgentOptions(withWorkspaceOptions(withAttachmentOptions(command))).action(runLocate);
}

async function runLocate(path: string | undefined, flags: LocateFlags): Promise<void> {
  const attach = attachmentRequestsOf(flags);
  const isOptional = path === undefined && (flags.test !== undefined || flags.coverage !== undefined);
  const report = await (isOptional ? readPipedReport() : readReportArgument(path));
  const settings = { ...locateSettingsOf(flags), top: flags.top, includeTests: flags.includeTests };
  const investigation = await withEngine(flags, (engine, signal) =>
    engine.locate({ id: randomUUID(), report, attach, settings }, signal),
  );
  if (flags.json || flags.format === 'json') {
    await printJson(locateResult(investigation));
  } else {
    const render = flags.format === 'markdown' ? investigationToMarkdown : investigationToText;
    await print(printable(render(investigation)));
  }
  warn(investigation.warnings);
}
