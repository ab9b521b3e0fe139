import type { Model } from '../src/model/model';

/** The same model, answering through `complete`. What it learns of itself from a reply still shows. */
export function wrappedModel(model: Model, complete: Model['complete']): Model {
  const { name, fingerprint, contextTokens } = model;
  return {
    name,
    fingerprint,
    contextTokens,
    get thinkingTokens() {
      return model.thinkingTokens;
    },
    get hidesChances() {
      return model.hidesChances;
    },
    complete,
  };
}
