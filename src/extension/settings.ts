import { vscode } from './editor-api';
import type { BudgetLimits, Effort, LocateSettings, ModelSettings } from '../protocol/settings';

/** Reads the `culprit.*` settings, and the token that belongs to the configured server. */
export class Settings {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  get usesModel(): boolean {
    return setting<boolean>('useModel') !== false;
  }

  get host(): string | undefined {
    return text(userSetting('host'));
  }

  get checkCommand(): string | undefined {
    return text(setting('fix.checkCommand'));
  }

  get checkTimeoutSeconds(): number | undefined {
    return count('fix.checkTimeoutSeconds');
  }

  async models(): Promise<ModelSettings> {
    return {
      host: this.host,
      allowCloudModels: userSetting('allowCloudModels') === true,
      token: await this.secrets.get(this.tokenKey),
      model: text(setting('model')),
      smallModel: text(setting('smallModel')),
      contextTokens: count('contextTokens'),
      concurrency: count('concurrency'),
    };
  }

  /** The settings of a ranking with no model. */
  ranking(): LocateSettings {
    return { includeTests: setting('includeTests') === true, top: count('suspects') };
  }

  async locate(): Promise<LocateSettings> {
    const effort: Effort = setting('effort') === 'quick' ? 'quick' : 'thorough';
    return { ...this.ranking(), effort, budget: ceilings(), models: this.usesModel ? await this.models() : undefined };
  }

  async storeToken(token: string): Promise<void> {
    await (token ? this.secrets.store(this.tokenKey, token) : this.secrets.delete(this.tokenKey));
  }

  /** A token is kept per server, so that changing the address never sends it to another. */
  private get tokenKey(): string {
    return `token:${this.host ?? 'default'}`;
  }
}

function ceilings(): Partial<BudgetLimits> {
  const names = ['calls', 'promptTokens', 'outputTokens'] as const;
  return Object.fromEntries(names.map((name) => [name, count(`ceiling.${name}`)]).filter(([, limit]) => limit));
}

function setting<T>(name: string): T | undefined {
  return vscode.workspace.getConfiguration('culprit').get<T>(name);
}

/** What decides where source code is sent comes from the user alone, whatever a workspace's files say. */
function userSetting(name: string): unknown {
  return vscode.workspace.getConfiguration('culprit').inspect(name)?.globalValue;
}

// VS Code underlines a value of the wrong type in settings.json but still hands it over. It counts as not set.
function text(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

function count(name: string): number | undefined {
  const value = setting(name);
  return typeof value === 'number' && value >= 1 ? Math.floor(value) : undefined;
}
