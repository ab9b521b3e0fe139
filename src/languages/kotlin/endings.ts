export const KOTLIN_ENDINGS: readonly string[] = ['.kt'];
