// The bundle copies the whole API for each file that imports it as a namespace, and those copies were most of the time
// that activation took. So only this file does.
import * as vscode from 'vscode';

export { vscode };
