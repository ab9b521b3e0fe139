import type { Codebase, IndexedMethod } from '../../codebase/codebase';
import type { Frame } from '../../report/report';

/** `handler$zbk000$lantern$burnDown` and `md4f2a1c$lantern$lambda$burnDown$0$1`. Older versions leave out the mod. */
const MERGED_NAME = /^(?:[a-zA-Z]+\$[a-z]{3}[\da-f]{3}|md[\da-f]{6})\$(.+)$/;

/**
 * Mixin copies a handler into the game's class under a longer name, so only that name leads back to it. The mod's id,
 * where it is given, tells it from other mods' handlers.
 */
export function mixinHandlersOf({ methodName }: Frame, codebase: Codebase): IndexedMethod[] {
  const parts = (MERGED_NAME.exec(methodName)?.[1] ?? '').split('$').filter((part) => !/^(?:lambda|\d*)$/.test(part));
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  const inMixins = (name: string, mod = ''): IndexedMethod[] =>
    codebase.methodsNamed(name).filter(({ file }) => /mixin/i.test(file) && plain(file).includes(plain(mod)));
  if (parts.length === 0) return [];
  return [...inMixins(parts.join('$')), ...inMixins(parts.slice(1).join('$'), parts[0])];
}
