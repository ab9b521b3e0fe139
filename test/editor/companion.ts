// A second extension, which stands in for Java's debugger and test runner. Its adapter answers in the shapes that
// microsoft/java-debug has, about depot paused on an exception.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';

const root = vscode.workspace.workspaceFolders![0].uri.fsPath;
const source = (file: string) => ({
  name: file.replace(/.*\//, ''),
  path: join(root, 'src/main/java/com/example/depot', file),
  sourceReference: 0,
});
const FRAMES = [
  { id: 1, name: 'PriceCalculator.lineTotal(String,int)', source: source('pricing/PriceCalculator.java'), line: 24 },
  { id: 2, name: '0x0000000800c01a08.applyAsLong(Object)', line: 0, presentationHint: 'subtle' },
  { id: 3, name: 'PriceCalculator.total(List)', source: source('pricing/PriceCalculator.java'), line: 20 },
].map((frame) => ({ ...frame, column: 1 }));
const VARIABLES = {
  101: [
    { name: 'sku', value: '"MUG-100-RED"', variablesReference: 0 },
    { name: 'this', value: 'PriceCalculator@8', variablesReference: 8 },
  ],
  103: [{ name: 'lines', value: 'List12@9 size=1', variablesReference: 9 }],
  8: [{ name: 'catalog', value: 'null', variablesReference: 0 }],
};
const ANSWERS = {
  initialize: () => ({ supportsExceptionInfoRequest: true, supportsDelayedStackTraceLoading: true }),
  threads: () => ({ threads: [{ id: 1, name: 'Thread [main]' }] }),
  stackTrace: ({ startFrame, levels }) => ({
    stackFrames: FRAMES.slice(startFrame, startFrame + levels),
    totalFrames: 3,
  }),
  scopes: ({ frameId }) => ({ scopes: [{ name: 'Local', variablesReference: 100 + frameId, expensive: false }] }),
  variables: ({ variablesReference }) => ({ variables: VARIABLES[variablesReference] }),
  exceptionInfo: () => ({
    exceptionId: 'java.lang.NullPointerException',
    description: '"java.lang.NullPointerException"',
  }),
};

function createDebugAdapterDescriptor({ configuration }: vscode.DebugSession) {
  const sent = new vscode.EventEmitter<vscode.DebugProtocolMessage>();
  return new vscode.DebugAdapterInlineImplementation({
    onDidSendMessage: sent.event,
    dispose() {},
    handleMessage({ seq, command, arguments: asked }) {
      appendFileSync(configuration.log, `${command} ${asked?.variablesReference ?? ''}\n`);
      sent.fire({ type: 'response', request_seq: seq, command, success: true, body: ANSWERS[command]?.(asked) });
      if (command === 'launch')
        sent.fire({ type: 'event', event: 'stopped', body: { reason: 'exception', threadId: 1 } });
    },
  });
}

export function activate() {
  vscode.debug.registerDebugAdapterDescriptorFactory('java', { createDebugAdapterDescriptor });
  const tests = vscode.tests.createTestController('java', 'Java');
  const uri = vscode.Uri.file(join(root, 'src/test/java/com/example/depot/pricing/PriceCalculatorTest.java'));
  tests.items.add(
    tests.createTestItem('depot@com.example.depot.pricing.PriceCalculatorTest', 'PriceCalculatorTest', uri),
  );
  tests.createRunProfile('Run', vscode.TestRunProfileKind.Run, () => {});
}
