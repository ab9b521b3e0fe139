import type { ClassCode, FileCode } from '../code';
import type { CompilationUnit } from '../../jvm/declarations';
import type { FileFacts } from '../../jvm/facts';
import { isClassDeclaration, readClass } from './classes';
import { OutlineBuilder } from './outline-builder';
import type { Source } from './source';
import { childAt, childOf, type SyntaxNode, type SyntaxTree } from '../../parsing/tree';

/** The name of the class around methods that stand in none, as in a compact source file. */
const IMPLICIT_CLASS = 'Main';

export function readFacts({ root, errorOffsets }: SyntaxTree, source: Source): FileFacts {
  const builder = new OutlineBuilder(source);
  const nodes = withoutErrors(root);
  const packageNode = nodes.find(({ kind }) => kind === 'package_declaration');
  const packageName = packageNode ? source.qualifiedNameOf(packageNode) : '';
  const unit: CompilationUnit = { imports: [], staticImports: [], classes: [] };
  for (const node of nodes.filter(({ kind }) => kind === 'import_declaration')) {
    (childOf(node, 'static') ? unit.staticImports : unit.imports).push(source.qualifiedNameOf(node));
  }
  const bodies: ClassCode[] = [];
  for (const node of topLevelClasses(nodes)) {
    const name = childOf(node, 'identifier') ? source.nameOf(node) : IMPLICIT_CLASS;
    const [declaration, code] = readClass(node, name, name, { source, builder, enclosing: undefined });
    unit.classes.push(declaration);
    bodies.push(code);
  }
  const topLevelNames = unit.classes.map(({ simpleName }) => simpleName);
  const { notedCalls, notedNames } = builder.notes.finish();
  return {
    outline: builder.finish(packageName, errorOffsets),
    declarations: { packageName, topLevelNames, unit: JSON.stringify(unit) },
    bodies: JSON.stringify([bodies, notedCalls] satisfies FileCode),
    details: { types: builder.typeDetails, notedNames },
  };
}

function withoutErrors(parent: SyntaxNode): SyntaxNode[] {
  return parent.children.flatMap((node) => (node.kind === 'ERROR' ? withoutErrors(node) : [node]));
}

/** Members outside any class join the class before them, which a stray brace has closed, or form one of their own. */
function topLevelClasses(nodes: SyntaxNode[]): SyntaxNode[] {
  const classes: SyntaxNode[] = [];
  let host: SyntaxNode | undefined;
  const hasStrayMethod = nodes.some(({ kind }) => kind === 'method_declaration');
  for (const node of nodes) {
    if (isClassDeclaration(node)) {
      classes.push(node);
      if (!host || childOf(host, 'identifier')) host = node;
    } else if (hasStrayMethod && /^(method|constructor|field|local_variable)_declaration$/.test(node.kind)) {
      if (!host) {
        host = { ...node, kind: 'class_declaration', children: [{ ...node, kind: 'class_body', children: [] }] };
        classes.push(host);
      }
      childAt(host, -1).children.push(node);
      host.end = node.end;
    }
  }
  return classes;
}
