import { Command } from 'commander';
import { EventEmitter } from 'node:events';
import { locateSettingsOf, withAgentOptions, type AgentFlags } from './model-options';
import { createEngine, rootsOf, withWorkspaceOptions, type WorkspaceFlags } from './workspace-options';

export function mcpCommand(): Command {
  const command = new Command('mcp')
    .description('serve locate, and tools that browse the code, to an MCP client on stdio')
    .option(
      '--allow-tests',
      "let clients run the workspace's tests with its Maven or Gradle, in a copy, not a sandbox",
    );
  return withAgentOptions(withWorkspaceOptions(command)).action(runMcp);
}

async function runMcp(flags: WorkspaceFlags & AgentFlags & { allowTests?: boolean }): Promise<void> {
  // Loaded here so that the other commands do not pay for the SDK's start-up.
  const { serveMcp } = await import('./mcp-server');
  const events = new EventEmitter();
  const engine = createEngine(
    flags,
    (event) => event.type === 'attach-progress' && events.emit(event.id, event.message),
  );
  try {
    await serveMcp(engine, {
      settings: locateSettingsOf(flags),
      folder: rootsOf(flags)[0]!.path,
      allowsTests: flags.allowTests ?? false,
      events,
    });
  } finally {
    await engine.close();
  }
}
