import type { Declaration } from '../../../facts/layout';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import { isClassDeclaration } from './classes';
import type { Source } from './source';

const CODE = /^((method|(compact_)?constructor)_declaration|block|static_initializer)$/;

export function readLayout(parent: SyntaxNode, source: Source): Declaration[] {
  return parent.children.flatMap((node): Declaration[] => {
    if (node.kind === 'ERROR' || node.kind === 'enum_body_declarations') return readLayout(node, source);
    const { docStart, start, end } = source.extentOf(node);
    const place = { docStart, start, end, members: [] };
    if (isClassDeclaration(node)) {
      const body = childAt(node, -1);
      const bodyStart = source.extentOf(body).start + 1;
      return [{ ...place, kind: 'type', name: source.nameOf(node), bodyStart, members: readLayout(body, source) }];
    }
    const declarator = childOf(node, 'variable_declarator');
    if (declarator) return [{ ...place, kind: 'field', name: source.nameOf(declarator) }];
    return CODE.test(node.kind) ? [{ ...place, kind: 'code', name: '' }] : [];
  });
}
