import { withoutEnding } from '../../endings';
import { CONSTRUCTOR, Flag, type CompilationUnit } from '../../jvm/declarations';
import type { FileFacts } from '../../jvm/facts';
import { OutlineCollector } from '../../jvm/outline-collector';
import type { SyntaxNode } from '../../parsing/tree';
import { Role } from '../code';
import { capitalized, Trait } from '../declarations';
import { SCRIPT_ENDING } from '../endings';
import type { Source } from '../text/source';
import { closeClass, isClassLike, readClass, withoutErrors } from './classes';
import { jvmNameOf } from './flags';
import { readFunction } from './functions';
import { readProperty } from './properties';
import { openClass, openPlace, type OpenClass, type OpenFile } from './reading';
import { readStatements } from './statements';

export function readFacts(root: SyntaxNode, source: Source, fileName: string): FileFacts {
  const { packageName, imports, aliases } = source.header;
  const file: OpenFile = { source, collector: new OutlineCollector(), details: { types: [], notedNames: [] } };
  const around = { file, enclosing: undefined, outer: undefined };
  const isScript = fileName.endsWith(SCRIPT_ENDING);
  const name = jvmNameOf(source.header, source) ?? facadeName(fileName, isScript);
  const facade = openClass({ simpleName: name, key: name, flags: Flag.Public | Flag.Static | Flag.Facade }, around);
  const classes: OpenClass[] = [];
  const statements: SyntaxNode[] = [];
  for (const node of withoutErrors(root)) {
    if (node.kind === 'function_declaration') readFunction(node, facade);
    else if (node.kind === 'property_declaration') readProperty(node, facade);
    else if (isClassLike(node)) classes.push(readClass(node, (simpleName) => simpleName, around));
    else statements.push(node);
  }
  if (isScript) readScript(statements, facade);
  else for (const node of statements) source.errorLines.push(source.first(node).line);
  if (facade.declaration.methods.length + facade.code.parts.length > 0) {
    closeClass('class', { startLine: 1, endLine: source.token(source.tokens.length - 1).line }, facade);
    classes.push(facade);
  }

  const unit: CompilationUnit = {
    imports,
    staticImports: [],
    aliases,
    classes: classes.map(({ declaration }) => declaration),
  };
  const members = facade.declaration.methods.filter(([, flags]) => !(flags & (Trait.Bridge | Flag.Private)));
  return {
    outline: file.collector.toOutline(
      packageName,
      source.errorLines.sort((a, b) => a - b),
    ),
    declarations: {
      packageName,
      // No other file sees what a script declares.
      topLevelNames: isScript ? [] : unit.classes.map(({ simpleName }) => simpleName),
      packageMembers: isScript ? [] : [...new Set(members.map(([member]) => member))],
      unit: JSON.stringify(unit),
    },
    bodies: JSON.stringify(classes.map(({ code }) => code)),
    details: file.details,
  };
}

/** As the compiler makes it: `cart-totals.kt` gives `Cart_totalsKt`. */
function facadeName(fileName: string, isScript: boolean): string {
  const name = withoutEnding(fileName)
    .replace(/[^\p{L}\p{Nd}]/gu, '_')
    .replace(/^(?=\d|$)/, '_');
  return capitalized(name) + (isScript ? '' : 'Kt');
}

/** A script's statements are one place, as they are its class's constructor. */
function readScript(statements: SyntaxNode[], facade: OpenClass): void {
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last) return;
  const { line } = facade.file.source.first(first);
  const header = { simpleName: CONSTRUCTOR, kind: 'initializer', signature: 'script', nameLine: line };
  const reading = openPlace({ ...first, end: last.end }, header, Flag.Public | Flag.Static, facade);
  facade.code.parts.push([reading.place.outline.key, Role.Initializer, -1, line, readStatements(statements, reading)]);
}
