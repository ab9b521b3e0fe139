import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { CulpritError, messageOf } from '../../src/protocol/errors';

const caseSchema = z.object({
  id: z.string().min(1),
  repo: z.string().min(1),
  commit: z.string().regex(/^[0-9a-f]{7,64}$/),
  title: z.string(),
  body: z.string(),
  kind: z.string().default('unknown'),
  files: z.array(z.string()).min(1),
  methods: z.array(z.object({ file: z.string(), name: z.string(), startLine: z.number(), endLine: z.number() })).min(1),
  smoke: z.boolean().optional(),
  tiny: z.boolean().optional(),
});

/** A bug report, the commit that it is about, and the methods and files that its fix changed. */
export type Case = z.infer<typeof caseSchema>;

export interface Subset {
  smoke?: boolean;
  tiny?: boolean;
  /** Repositories and case ids. */
  only?: string[];
}

/** Reads one case a line. */
export async function readCases(path: string, { smoke, tiny, only }: Subset = {}): Promise<Case[]> {
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new CulpritError('input', `Cannot read the cases: ${messageOf(error)}`);
  });
  const lines = text.replace(/^\uFEFF/, '').split('\n');
  const cases = lines
    .flatMap((line, index) => (line.trim() ? [parseCase(line, `${path}, line ${index + 1}`)] : []))
    .filter((entry) => (!smoke || entry.smoke) && (!tiny || entry.tiny))
    .filter(({ id, repo }) => !only || only.includes(id) || only.includes(repo));
  if (cases.length === 0) throw new CulpritError('input', `No case in ${path} is in the chosen subset.`);
  return cases;
}

function parseCase(line: string, place: string): Case {
  try {
    return caseSchema.parse(JSON.parse(line));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new CulpritError('input', `${place} is not a case. docs/ranking.md describes the format.\n${problem}`);
  }
}

/** The text that a user would paste. */
export function reportOf({ title, body }: Case): string {
  return `${title}\n\n${body}`;
}
