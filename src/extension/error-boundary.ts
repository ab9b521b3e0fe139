import { vscode } from './editor-api';
import { CulpritError, messageOf } from '../protocol/errors';
import type { Problem } from '../protocol/panel-messages';
import { isCancellation } from './cancellation';
import { EngineCrash } from './connection/engine-crash';
import { inertText } from './inert-text';

const SHOW_LOG: Problem['remedy'] = { label: 'Show log', command: 'showLog' };

type ShowProblem = (problem: Problem) => void;

/** Where every command and intent ends when it fails: a sentence for the user, and the stack for the log. */
export class ErrorBoundary {
  constructor(private readonly log: vscode.LogOutputChannel) {}

  async run<T>(action: () => T | Thenable<T>, show: ShowProblem = notify): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      if (isCancellation(error)) return undefined;
      if (error instanceof CulpritError) this.log.warn(error.message);
      else this.log.error(error instanceof Error ? error : messageOf(error));
      show(problemOf(error));
      return undefined;
    }
  }
}

function problemOf(error: unknown): Problem {
  if (error instanceof EngineCrash) return { message: `${error.message} Try again.`, remedy: SHOW_LOG };
  if (!(error instanceof CulpritError)) {
    return {
      message: `Culprit ran into a fault: ${messageOf(error)}`,
      remedy: SHOW_LOG,
    };
  }
  return error.kind === 'model'
    ? { message: error.message, remedy: { label: 'Check the model server', command: 'doctor' } }
    : { message: error.message };
}

function notify({ message, remedy }: Problem): void {
  void vscode.window.showErrorMessage(inertText(message), ...(remedy ? [remedy.label] : [])).then((choice) => {
    if (choice && remedy) void vscode.commands.executeCommand(`culprit.${remedy.command}`);
  });
}
