import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { CulpritError, messageOf } from '../../src/protocol/errors';

const caseSchema = z
  .object({
    id: z.string().min(1),
    repo: z.string().min(1),
    commit: z.string().regex(/^[0-9a-f]{7,64}$/),
    title: z.string(),
    body: z.string(),
    kind: z.string().default('unknown'),
    textOrigin: z.string().optional(),
    files: z.array(z.string()).default([]),
    methods: z
      .array(z.object({ file: z.string(), name: z.string(), startLine: z.number(), endLine: z.number() }))
      .default([]),
    changed: z.array(z.object({ file: z.string(), lines: z.array(z.number()) })).optional(),
    smoke: z.boolean().optional(),
    tiny: z.boolean().optional(),
  })
  .refine(
    ({ files, methods, changed }) => changed?.length || (files.length && methods.length),
    'It needs "files" and "methods", or "changed".',
  )
  .transform((entry) => ({ ...entry, files: entry.changed?.map(({ file }) => file) ?? entry.files }));

/** A bug report, the commit that it is about, and what its fix changed: methods, or else lines. */
export type Case = z.infer<typeof caseSchema>;

export interface Subset {
  smoke?: boolean;
  tiny?: boolean;
  /** Repositories and case ids. */
  only?: string[];
}

/** Reads one case a line, from a file or from every `.jsonl` file in a folder. */
export async function readCases(path: string, { smoke, tiny, only }: Subset = {}): Promise<Case[]> {
  const texts = await readTexts(path).catch((error: unknown) => {
    throw new CulpritError('input', `Cannot read the cases: ${messageOf(error)}`);
  });
  const cases = texts
    .flatMap(({ file, text }) => {
      const lines = text.replace(/^\uFEFF/, '').split('\n');
      return lines.flatMap((line, index) => (line.trim() ? [parseCase(line, `${file}, line ${index + 1}`)] : []));
    })
    .filter((entry) => (!smoke || entry.smoke) && (!tiny || entry.tiny))
    .filter(({ id, repo }) => !only || only.includes(id) || only.includes(repo));
  if (cases.length === 0) throw new CulpritError('input', `No case in ${path} is in the chosen subset.`);
  return cases;
}

async function readTexts(path: string): Promise<{ file: string; text: string }[]> {
  const names = (await stat(path)).isDirectory() ? await readdir(path) : undefined;
  const files = names?.filter((name) => name.endsWith('.jsonl')).map((name) => join(path, name)) ?? [path];
  return Promise.all(files.sort().map(async (file) => ({ file, text: await readFile(file, 'utf8') })));
}

function parseCase(line: string, place: string): Case {
  try {
    return caseSchema.parse(JSON.parse(line));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new CulpritError('input', `${place} is not a case. bench/README.md describes the format.\n${problem}`);
  }
}

/** The text that a user would paste. */
export function reportOf({ title, body }: Case): string {
  return `${title}\n\n${body}`;
}
