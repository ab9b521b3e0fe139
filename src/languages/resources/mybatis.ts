import { attribute, spanOf, wordedLines, type Element } from './markup';
import type { Resource } from './resource';

const KINDS: Record<string, string> = {
  select: 'statement',
  insert: 'statement',
  update: 'statement',
  delete: 'statement',
  sql: 'SQL fragment',
  resultMap: 'result map',
};
const REFERENCES = ['refid', 'resultMap', 'extends', 'select'];
const BRANCHES = new Set(['if', 'when', 'foreach', 'case']);

const GENERATOR_MARK = /@mbg\.?generated/;
/** Only MyBatis Generator writes this fragment. People add statements of their own beside it, under other names. */
const GENERATOR_FRAGMENT = 'Example_Where_Clause';
const GENERATOR_IDS =
  /^(BaseResultMap|ResultMapWithBLOBs|(Base|Blob)_Column_List|(Update_By_)?Example_Where_Clause|insert(Selective)?|(select|count|delete|update)By(Example|PrimaryKey)(Selective|WithBLOBs)?(WithRowbounds)?)$/;

/** A MyBatis mapper, or an iBATIS map: each statement, fragment and result map is a place. */
export function readMapper(resource: Resource, mapper: Element): void {
  const namespace = attribute(mapper, 'namespace') ?? resource.baseName;
  const qualify = (id: string): string => (id.includes('.') ? id : `${namespace}.${id}`);
  const isFromGenerator = mapper.children.some((child) => attribute(child, 'id') === GENERATOR_FRAGMENT);
  for (const element of mapper.children) {
    const id = attribute(element, 'id');
    if (!id || !Object.hasOwn(KINDS, element.name)) continue;
    const parts = [element, ...element.descendants()];
    const isGenerated =
      (isFromGenerator && GENERATOR_IDS.test(id)) ||
      GENERATOR_MARK.test(resource.text.slice(element.start, element.end));
    const place = resource.addPlace({
      ...spanOf(element),
      kind: KINDS[element.name]!,
      owner: namespace.split(/[.$]/).at(-1),
      name: id,
      signature: `<${element.name} id="${id}">`,
      branches: parts.filter(({ name }) => BRANCHES.has(name)).length,
      texts: isGenerated ? [] : wordedLines(element.texts(), resource.text),
    });
    resource.addEntry('statement', qualify(id), element.start, place, element.name);
    if (isGenerated) resource.addEntry('generated', '', element.start, place);
    if (element.name !== 'resultMap') resource.addEntry('sql', '', element.start, place, sqlOf(element, resource));
    for (const part of parts) {
      for (const target of REFERENCES.flatMap((name) => attribute(part, name)?.split(/\s*,\s*/) ?? [])) {
        resource.addEntry('uses-statement', qualify(target), part.start, place);
      }
      const [column, handler] = [attribute(part, 'column'), attribute(part, 'typeHandler')];
      if (column) resource.addEntry('column', column, part.start, place);
      if (handler) resource.addEntry('uses-class', handler, part.start, place);
    }
  }
}

/** The text of all branches, each piece on its own line of the element, with the keywords that tags stand for. */
function sqlOf(statement: Element, resource: Resource): string {
  const keywords = statement.descendants().flatMap((element) => {
    const text = ['where', 'set'].includes(element.name) ? element.name : attribute(element, 'prefix');
    return text ? { text, start: element.start } : [];
  });
  let line = resource.lineAt(statement.start);
  let sql = '';
  for (const { text, start } of [...statement.texts(), ...keywords].sort((a, b) => a.start - b.start)) {
    const gap = Math.max(resource.lineAt(start) - line, 0);
    sql += `${'\n'.repeat(gap)} ${text}`;
    line += gap + text.split('\n').length - 1;
  }
  return sql.replace(/[^\S\n]+/g, ' ').trimEnd();
}
