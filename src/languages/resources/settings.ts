import type { Property } from './properties';
import type { Resource } from './resource';

const PROFILE_KEYS = ['spring.config.activate.on-profile', 'spring.profiles'];
/** Below these, each second segment is a subject of its own. */
const UMBRELLAS = new Set(['spring', 'quarkus', 'micronaut', 'ktor']);
const MAX_GROUP = 15;

/** Each run of settings with one prefix, such as `spring.datasource`, is a place. */
export function readSettings(resource: Resource, documents: readonly Property[][]): void {
  let previousEnd = 0;
  for (const properties of documents) {
    const profile =
      properties.find(({ key }) => PROFILE_KEYS.includes(key))?.value ??
      /^(?:application|bootstrap)-(.+)/.exec(resource.baseName)?.[1];
    for (const { prefix, members } of runsOf(properties, 1)) {
      const [first, end] = [members[0]!, members.at(-1)!.end];
      const place = resource.addPlace({
        kind: 'settings',
        name: prefix,
        signature: profile ? `${prefix} (${profile})` : prefix,
        ...headOf(resource.text, Math.min(previousEnd, first.start), first.start),
        end,
      });
      previousEnd = end;
      for (const member of members) {
        resource.addEntry(profile ? 'profile-setting' : 'setting', member.key, member.start, place, member.value);
        resource.addPlaceholders(member, place);
      }
    }
  }
}

export interface Run {
  prefix: string;
  members: Property[];
}

function runsOf(properties: readonly Property[], segments: number): Run[] {
  const runs = runsBy(properties, ({ key }) => {
    const path = key.replace(/\[.*/, '').split('.');
    return path.slice(0, Math.max(Math.min(segments, path.length - 1), 1)).join('.');
  });
  if (segments > 1) return runs;
  return runs.flatMap((run) =>
    UMBRELLAS.has(run.prefix) || run.members.length > MAX_GROUP ? runsOf(run.members, 2) : run,
  );
}

/** Neighbours with one prefix. Values that an alias brings in share a position, and so stay together. */
export function runsBy(properties: readonly Property[], prefixOf: (property: Property) => string): Run[] {
  const runs: Run[] = [];
  for (const property of properties) {
    const [prefix, last] = [prefixOf(property), runs.at(-1)];
    if (last && (last.prefix === prefix || last.members.at(-1)!.start === property.start)) last.members.push(property);
    else runs.push({ prefix, members: [property] });
  }
  return runs;
}

/** Between the last value before a group and its first lie its comment and, in YAML, the keys above that value. */
export function headOf(text: string, from: number, firstValue: number): { docStart: number; start: number } {
  const lineStart = from === 0 ? 0 : Math.min(text.indexOf('\n', from) + 1 || firstValue, firstValue);
  const between = text.slice(lineStart, firstValue);
  const heading = /^([ \t]*)(?!---)[^\s#!]/m.exec(between);
  const start = heading ? lineStart + heading.index + heading[1]!.length : firstValue;
  const comment = text.slice(lineStart, start).search(/[#!]/);
  return { docStart: comment < 0 ? start : lineStart + comment, start };
}
