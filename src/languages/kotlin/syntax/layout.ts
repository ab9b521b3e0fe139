import type { Declaration } from '../../../facts/layout';
import { childAt, childOf, type SyntaxNode } from '../../parsing/tree';
import type { Source } from '../text/source';
import { isClassLike, withoutErrors } from './classes';
import { partsOf } from './properties';

const CODE = ['function_declaration', 'anonymous_initializer', 'secondary_constructor'];

export function readLayout(parent: SyntaxNode, source: Source): Declaration[] {
  return withoutErrors(parent).flatMap((node): Declaration[] => {
    const { docStart, start, end } = source.extentOf(node);
    const place = { docStart, start, end, members: [] };
    if (node.kind === 'property_declaration') {
      return [{ ...place, kind: 'field', name: source.first(partsOf(node, source).variable).value }];
    }
    if (!isClassLike(node)) return CODE.includes(node.kind) ? [{ ...place, kind: 'code', name: '' }] : [];
    const [identifier, body] = [childOf(node, 'identifier'), childAt(node, -1)];
    const inside = body.kind.endsWith('class_body') && {
      bodyStart: source.first(body).end,
      members: readLayout(body, source),
    };
    return [{ ...place, kind: 'type', name: identifier ? source.first(identifier).value : 'Companion', ...inside }];
  });
}
