/** What a longer context may take of the memory that the weights leave. */
const CACHE_BYTES = 2 ** 30;
const BYTES_PER_NUMBER = 2;

/** The longest context that a model allows, and the longest whose cache is cheap, from `model_info` of `/api/show`. */
export function contextsOf(modelInfo: object = {}): { contextLimit?: number; affordableContext?: number } {
  const facts = new Map(Object.entries(modelInfo).map(([key, value]) => [key.slice(key.indexOf('.') + 1), value]));
  const fact = (name: string): number => Number(facts.get(name));
  const headSize = fact('attention.key_length') || fact('embedding_length') / fact('attention.head_count');
  const layersWithCache = fact('block_count') / (fact('full_attention_interval') || 1);
  const bytesPerToken = 2 * layersWithCache * fact('attention.head_count_kv') * headSize * BYTES_PER_NUMBER;
  return {
    contextLimit: fact('context_length') || undefined,
    affordableContext: bytesPerToken > 0 ? 2 ** Math.floor(Math.log2(CACHE_BYTES / bytesPerToken)) : undefined,
  };
}
