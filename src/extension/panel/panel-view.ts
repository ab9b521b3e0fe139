import { randomBytes } from 'node:crypto';
import { vscode } from '../editor-api';
import type { PanelIntent, PanelState, PanelUpdate } from '../../protocol/panel-messages';
import type { PanelStore } from './panel-store';

const VIEW_ID = 'culprit.panel';
/** Progress arrives faster than it can be read, so changes are sent in batches. */
const BATCH_MILLISECONDS = 40;

/** The side panel: sends it the state, and passes on what the user does there. */
export class PanelView implements vscode.WebviewViewProvider, vscode.Disposable {
  private readonly intents = new vscode.EventEmitter<PanelIntent>();
  private readonly subscriptions: vscode.Disposable;
  private view: vscode.WebviewView | undefined;
  private isLoaded = false;
  private unsentChanges: Partial<PanelState> = {};
  private unsentUpdates: PanelUpdate[] = [];
  private timer: NodeJS.Timeout | undefined;
  readonly onIntent = this.intents.event;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly store: PanelStore,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.intents,
      vscode.window.registerWebviewViewProvider(VIEW_ID, this, { webviewOptions: { retainContextWhenHidden: true } }),
      store.subscribe((changes) => {
        Object.assign(this.unsentChanges, changes);
        this.timer ??= setTimeout(() => this.flush(), BATCH_MILLISECONDS);
      }),
    );
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    const assets = vscode.Uri.joinPath(this.extensionUri, 'dist');
    this.view = view;
    view.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    view.webview.html = page(view.webview, assets);
    view.webview.onDidReceiveMessage((intent: PanelIntent) => this.receive(intent));
    view.onDidDispose(() => {
      this.view = undefined;
      this.isLoaded = false;
    });
  }

  /** Brings the panel into sight. With an update, which waits until the page has loaded, it also takes the focus. */
  async reveal(update?: PanelUpdate): Promise<void> {
    if (this.view) this.view.show(!update);
    else await vscode.commands.executeCommand(`${VIEW_ID}.focus`, { preserveFocus: !update });
    if (update) this.unsentUpdates.push(update);
    this.flush();
  }

  send(update: PanelUpdate): void {
    this.unsentUpdates.push(update);
    this.flush();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private receive(intent: PanelIntent): void {
    if (intent.type === 'loaded') {
      this.isLoaded = true;
      this.unsentChanges = { ...this.store.state };
      this.flush();
    }
    this.intents.fire(intent);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.view || !this.isLoaded) return;
    const updates: PanelUpdate[] = [{ type: 'state', changes: this.unsentChanges }, ...this.unsentUpdates];
    this.unsentChanges = {};
    this.unsentUpdates = [];
    for (const update of updates) void this.view.webview.postMessage(update);
  }
}

function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomBytes(16).toString('base64');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Culprit</title>
    <link rel="stylesheet" href="${asset('webview.css')}">
  </head>
  <body>
    <script nonce="${nonce}" src="${asset('webview.js')}"></script>
  </body>
</html>`;
}
