import { vscode } from './editor-api';
import { MODEL_STAGES } from '../protocol/investigation';
import type { BudgetLimits, Effort, LocateSettings, ModelSettings, NetworkSettings } from '../protocol/settings';

const EDITOR_MODEL = 'editorModel';

/** Reads the `culprit.*` settings, and the token that belongs to the configured server. */
export class Settings {
  constructor(
    private readonly secrets: vscode.SecretStorage,
    private readonly userState: vscode.Memento,
  ) {}

  get usesModel(): boolean {
    return setting<boolean>('useModel') !== false;
  }

  get host(): string | undefined {
    return text(userSetting('host'));
  }

  /** It is no setting, so that nothing but the user's own answer can switch it on. */
  get editorModel(): string | undefined {
    return text(this.userState.get(EDITOR_MODEL));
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
      network: network(),
      editorModel: this.editorModel,
    };
  }

  /** The settings of a ranking with no model. */
  ranking(): LocateSettings {
    return { includeTests: setting('includeTests') === true, top: count('suspects') };
  }

  async locate(): Promise<LocateSettings> {
    const effort: Effort = setting('effort') === 'quick' ? 'quick' : 'thorough';
    const skip = MODEL_STAGES.filter((stage) => [setting('skipStages')].flat().includes(stage));
    return {
      ...this.ranking(),
      effort,
      budget: ceilings(),
      skip,
      models: this.usesModel ? await this.models() : undefined,
    };
  }

  async chooseEditorModel(id: string | undefined): Promise<void> {
    await this.userState.update(EDITOR_MODEL, id);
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

function network(): NetworkSettings {
  const http = (name: string): unknown => userSetting(name, 'http');
  return {
    proxy: text(http('proxy')),
    proxyAuthorization: text(http('proxyAuthorization')),
    noProxy: [http('noProxy')].flat().flatMap((host) => text(host) ?? []),
    strictSsl: http('proxyStrictSSL') !== false,
    systemCertificates: http('systemCertificates') !== false,
  };
}

function setting<T>(name: string): T | undefined {
  return vscode.workspace.getConfiguration('culprit').get<T>(name);
}

/** What decides where source code is sent comes from the user alone, whatever a workspace's files say. */
function userSetting(name: string, section = 'culprit'): unknown {
  return vscode.workspace.getConfiguration(section).inspect(name)?.globalValue;
}

// VS Code underlines a value of the wrong type in settings.json but still hands it over. It counts as not set.
function text(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

function count(name: string): number | undefined {
  const value = setting(name);
  return typeof value === 'number' && value >= 1 ? Math.floor(value) : undefined;
}
