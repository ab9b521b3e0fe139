import type { Codebase } from '../../src/codebase/codebase';
import type { Site } from '../../src/frameworks/names';
import { viaPhrase } from '../../src/protocol/edge-kinds';
import { indexInline } from '../support/codebase';

/** Indexes an application. A bare name is put where Maven keeps such files, and code is in the package `shop`. */
export function indexApplication(files: Record<string, string>) {
  return indexInline(
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => {
        const isCode = /\.(java|kt)$/.test(name);
        const file = name.includes('src/') ? name : `src/main/${isCode ? 'java' : 'resources'}/${name}`;
        return [file, isCode && !text.startsWith('package') ? `package shop; ${text}` : text];
      }),
    ),
  );
}

/** The derived edges as a chain tells them. A guess ends in a question mark. */
export async function derivedEdges(codebase: Codebase) {
  const edges = await codebase.neighbours(codebase.methods, 'targets');
  return edges.map(
    (edge) => `${edge.origin.name} ${viaPhrase(edge)} ${edge.method.name}${edge.certainty === 'guessed' ? '?' : ''}`,
  );
}

export async function edgesOf(files: Record<string, string>) {
  return (await derivedEdges(await indexApplication(files))).sort();
}

export function namesOf(sites: readonly Site<{ name: string }>[]) {
  return sites.map(({ place }) => place.name);
}
