import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import { inertText } from '../inert-text';
import { GITHUB_API, issueSource, type IssueSource } from '../../protocol/issue-address';
import type { TokenSource } from './issue-tracker';
import { canTakeToken } from './tracker-request';

const SIGN_IN = 'Sign In with GitHub';
const ENTER_TOKEN = 'Enter a Token';

/** What opens a private issue: a token that is stored for its tracker alone, or the editor's GitHub sign-in. */
export class TrackerTokens {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  /** Those that need nothing of the user come first. */
  get sources(): TokenSource[] {
    return [
      async (source) => this.secrets.get(keyOf(source)),
      async (source) => (isGitHubCom(source) ? gitHubToken({ silent: true }) : undefined),
      (source, refusal) => this.offer(source, refusal.message),
    ];
  }

  /** Stores a token for the tracker of an issue, or removes the one that is stored. */
  async change(address: string | undefined): Promise<void> {
    const source = issueSource(address ?? '');
    if (!source) return;
    if (!canTakeToken(source)) throw new CulpritError('input', 'A token is sent only to an https address. Give one.');
    await this.ask(source);
  }

  private async offer(source: IssueSource, message: string): Promise<string | undefined> {
    const choices = isGitHubCom(source) ? [SIGN_IN, ENTER_TOKEN] : [ENTER_TOKEN];
    const choice = await vscode.window.showWarningMessage(inertText(message), { modal: true }, ...choices);
    if (!choice) throw new vscode.CancellationError();
    return choice === SIGN_IN ? gitHubToken({ createIfNone: true }) : this.ask(source);
  }

  private async ask(source: IssueSource): Promise<string | undefined> {
    const { host } = new URL(source.apiUrl);
    const form = host.endsWith('.atlassian.net') ? 'Your e-mail address, a colon and an API token' : 'An access token';
    const entered = await vscode.window.showInputBox({
      title: `Token for ${host}`,
      prompt: `${form}. It is kept in VS Code's secret storage and sent to no other host. Leave it empty to remove it.`,
      password: true,
      ignoreFocusOut: true,
    });
    if (entered === undefined) throw new vscode.CancellationError();
    const token = entered.trim();
    await (token ? this.secrets.store(keyOf(source), token) : this.secrets.delete(keyOf(source)));
    return token;
  }
}

function keyOf({ apiUrl }: IssueSource): string {
  return `tracker-token:${new URL(apiUrl).origin}`;
}

function isGitHubCom({ apiUrl }: IssueSource): boolean {
  return new URL(apiUrl).origin === GITHUB_API;
}

/** It rejects when the user declines, and in an editor that has no GitHub sign-in. */
async function gitHubToken(options: vscode.AuthenticationGetSessionOptions): Promise<string | undefined> {
  return vscode.authentication.getSession('github', ['repo'], options).then(
    (session) => session?.accessToken,
    () => undefined,
  );
}
