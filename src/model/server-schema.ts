import { z } from 'zod';

type JsonSchema = Record<string, unknown>;

/** llama.cpp's grammars unroll each repetition, and the runner dies on long ones and on most regular expressions. */
const LONGEST_REPETITION = 1000;
const REPETITIONS = ['minLength', 'maxLength', 'minItems', 'maxItems'];
const UNSAFE_KEYWORDS = ['pattern', 'format', 'uniqueItems', 'multipleOf', 'default', 'propertyNames'];

/** The part of a schema that servers can safely turn into a grammar. Replies are validated against all of it. */
export function serverSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => makeSafe(jsonSchema),
  });
  return converted;
}

function makeSafe(node: JsonSchema): void {
  for (const keyword of UNSAFE_KEYWORDS) delete node[keyword];
  for (const keyword of REPETITIONS) if (Number(node[keyword]) > LONGEST_REPETITION) delete node[keyword];
  // Zod bounds every integer by 2^53, which only bloats the grammar.
  for (const keyword of ['minimum', 'maximum']) if (Math.abs(Number(node[keyword])) >= 2 ** 31) delete node[keyword];
  if (node.properties) node.additionalProperties = false;
}
