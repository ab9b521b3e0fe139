import type { Declaration } from '../../facts/layout';
import type { MethodOutline } from '../../facts/outline';
import type { FileSyntax } from '../file-syntax';
import { withoutImports } from './imports';
import { marginAt } from './lines';

/** A model's code is no whole file, but in a class it is one, also where functions may stand alone. */
export const WRAPPER = 'Fragment';

/** A declaration in a model's reply. */
export interface Member extends Pick<Declaration, 'kind' | 'name'> {
  /** The class that the model wrapped it in. */
  owner?: string;
  method?: MethodOutline;
  parses: boolean;
  /** With the blanks before it on its line. */
  code: string;
  documented: string;
  /** For a type: all before its members. */
  header: string;
  members: Member[];
}

/** What `code` declares, as the file's own language reads it. What never closes is left out. */
export function readMembers(code: string, syntax: FileSyntax): Member[] {
  const body = `class ${WRAPPER} {\n${withoutImports(code).replace(/^[ \t]*(\.\.\.|…)[ \t]*$/gm, '')}\n`;
  const text = `${body}}`;
  const { methods, syntaxErrorLines } = syntax.outline(text);
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const membersOf = (declarations: Declaration[], owner?: string): Member[] =>
    declarations.flatMap(({ kind, name, docStart, start, end, bodyStart = end, members }): Member[] => {
      if (kind === 'type' && name === WRAPPER) return membersOf(members);
      const isClosed = end <= body.length;
      if (!isClosed && kind !== 'type') return [];
      const from = (offset: number, until = end): string => marginAt(text, offset) + text.slice(offset, until);
      return [
        {
          kind,
          name,
          owner,
          method: kind === 'code' ? methods.find((place) => place.start === start && place.hasBody) : undefined,
          parses: isClosed && !syntaxErrorLines.some((line) => lineAt(start) <= line && line <= lineAt(end)),
          code: from(start),
          documented: from(docStart),
          header: from(start, bodyStart),
          members: membersOf(members, name),
        },
      ];
    });
  return membersOf(syntax.declarations(text));
}
