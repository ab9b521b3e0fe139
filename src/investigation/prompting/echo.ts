/** A text is an echo when at least this share of its runs of three words stands in the example. */
const ECHO_SHARE = 0.35;

/**
 * A reply with every text blanked that only repeats the prompt's worked example, as very small models do.
 * Shown to the user, it would describe a bug of another program.
 */
export function withoutEchoes<T>(reply: T, template: string, onEcho: () => void): T {
  const example = new Set((template.match(/^\{".*/gm) ?? []).flatMap(wordTriples));
  return JSON.parse(JSON.stringify(reply), (_, value: unknown) => {
    const triples = typeof value === 'string' ? wordTriples(value) : [];
    const repeated = triples.filter((triple) => example.has(triple)).length;
    if (repeated === 0 || repeated < triples.length * ECHO_SHARE) return value;
    onEcho();
    return '';
  }) as T;
}

function wordTriples(text: string): string[] {
  const words = text.toLowerCase().match(/\w+/g) ?? [];
  return words.slice(2).map((_, place) => words.slice(place, place + 3).join(' '));
}
