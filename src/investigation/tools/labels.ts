import type { Codebase, IndexedMethod } from '../../codebase/codebase';

/** `Cart.add(String, int)`, which tells overloads apart in few tokens. If another file has its like, `in admin` follows. */
export function labelOf(method: IndexedMethod, codebase: Codebase): string {
  const { name, file, outline } = method;
  const hasParameters = outline.kind === 'method' || outline.kind === 'constructor';
  const label = hasParameters ? `${name}(${outline.parameterTypes.join(', ')})` : name;
  const twins = codebase.methodsNamed(outline.simpleName).filter((other) => other.name === name && other.file !== file);
  if (twins.length === 0) return label;
  const elsewhere = new Set(twins.flatMap((twin) => twin.file.split('/')));
  return `${label} in ${file.split('/').find((part) => !elsewhere.has(part)) ?? file}`;
}
