import { vscode } from '../editor-api';
import { inertText } from '../inert-text';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri } from '../workspace/workspace-files';
import { WORKSPACE_FILES } from './lenses';
import { type LineMark, planMarks } from './line-marks';
import type { PlaceTracker } from './place-tracker';

/** Highlights the suspect lines and the current step, and gives their reasoning on hover. */
export function registerHighlights(store: PanelStore, tracker: PlaceTracker): vscode.Disposable {
  const styles = new Map<LineMark['kind'], vscode.TextEditorDecorationType>([
    ['suspect', lineStyle('culprit.suspectLineBackground', 'culprit.suspectLineBorder')],
    ['current-step', lineStyle('culprit.stepLineBackground', 'culprit.stepLineBorder')],
  ]);

  function marksIn(document: vscode.TextDocument): { mark: LineMark; range: vscode.Range }[] {
    const file = fileOfUri(document.uri);
    return (file ? planMarks(store.state, file) : []).flatMap((mark) => {
      const range = tracker.lineIn(document, mark.method, mark.line)?.range;
      return range ? [{ mark, range }] : [];
    });
  }

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const marks = marksIn(editor.document);
      // Two tints on one line would mix, so the current step's stands alone.
      const step = marks.find(({ mark }) => mark.kind === 'current-step');
      const shown = marks.filter((each) => each === step || !step?.range.isEqual(each.range));
      for (const [kind, style] of styles) {
        const ranges = shown.filter(({ mark }) => mark.kind === kind).map(({ range }) => range);
        editor.setDecorations(style, ranges);
      }
    }
  }

  function provideHover(document: vscode.TextDocument, position: vscode.Position): vscode.Hover | undefined {
    const here = marksIn(document).filter(({ range }) => range.contains(position));
    const contents = here.map(({ mark }) => hoverText(mark));
    return here[0] && new vscode.Hover(contents, here[0].range);
  }

  return vscode.Disposable.from(
    ...styles.values(),
    vscode.languages.registerHoverProvider(WORKSPACE_FILES, { provideHover }),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    tracker.onDidMove(draw),
    store.subscribe((changes) => {
      if ('investigation' in changes || 'activeStep' in changes) draw();
    }),
  );
}

function lineStyle(background: string, border: string): vscode.TextEditorDecorationType {
  return vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor(background),
    borderColor: new vscode.ThemeColor(border),
    borderStyle: 'solid',
    borderWidth: '0 0 0 3px',
    overviewRulerColor: new vscode.ThemeColor(border),
    overviewRulerLane: vscode.OverviewRulerLane.Center,
  });
}

function hoverText({ heading, paragraphs }: LineMark): vscode.MarkdownString {
  const text = new vscode.MarkdownString('**Culprit: ').appendText(heading).appendMarkdown('**');
  for (const paragraph of paragraphs) {
    // `appendText` would join the words with no-break spaces, and the hover could then not wrap between them.
    text.appendMarkdown(
      `\n\n${inertText(paragraph.trim())
        .replace(/\s+/g, ' ')
        .replace(/[!-/:-@[-`{-~]/g, '\\$&')}`,
    );
  }
  return text;
}
