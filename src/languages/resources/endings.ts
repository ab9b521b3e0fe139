export const RESOURCE_ENDINGS: readonly string[] = ['.properties'];
