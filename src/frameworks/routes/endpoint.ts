import type { Value } from '../../facts/details';
import type { Place, Site, Type } from '../program/members';
import type { Program } from '../program/program';
import { sketchesOf } from '../program/values';
import { withValues } from '../settings/values';
import { joinPaths, UNKNOWN_PART } from './path-pattern';

const GAP = '\0';

export const VERBS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** A route before its context paths are known. */
export interface Endpoint extends Site {
  verb: string;
  pattern: string;
  parameters?: readonly string[];
  /** What takes the request from the server. */
  dispatcher: 'spring' | 'jax-rs' | 'server';
}

/** The paths in a value, or one empty path. What only the running application knows becomes a wildcard. */
export function pathsOf(program: Program, file: string, value: Value | undefined): string[] {
  const paths = sketchesOf(value, () => GAP).map((path) =>
    withValues(program, file, path, () => GAP)
      .replace(/#\{[^}]*\}/g, GAP)
      .replace(/(?<=^|\/)\0+(?=\/|$)/g, UNKNOWN_PART)
      .replace(/\0+/g, '*'),
  );
  return paths.length > 0 ? paths : [''];
}

export function combine(prefixes: readonly string[], paths: readonly string[]): string[] {
  return prefixes.flatMap((prefix) => paths.map((path) => joinPaths(prefix, path)));
}

/** For each method that runs in objects of a class, the nearest declaration of it that `read` finds something on. */
export function inheritedMappings<Mapping>(
  program: Program,
  type: Type,
  read: (method: Place) => Mapping | undefined,
): Map<Place, Mapping> {
  const mappings = new Map<Place, Mapping>();
  for (const method of program.methodsOf(type)) {
    const mapping = read(method);
    const handler = mapping && (method.type === type ? method : program.implementation(method, type));
    if (handler?.outline.hasBody && !mappings.has(handler)) mappings.set(handler, mapping!);
  }
  return mappings;
}
