import { Command } from 'commander';
import { locateSettingsOf, withAgentOptions, type AgentFlags } from './model-options';
import { createEngine, withWorkspaceOptions, type WorkspaceFlags } from './workspace-options';

export function mcpCommand(): Command {
  const command = new Command('mcp').description('serve locate, callers, callees and source to an MCP client on stdio');
  return withAgentOptions(withWorkspaceOptions(command)).action(runMcp);
}

async function runMcp(flags: WorkspaceFlags & AgentFlags): Promise<void> {
  // Loaded here so that the other commands do not pay for the SDK's start-up.
  const { serveMcp } = await import('./mcp-server');
  const engine = createEngine(flags, () => undefined);
  try {
    await serveMcp(engine, locateSettingsOf(flags));
  } finally {
    await engine.close();
  }
}
