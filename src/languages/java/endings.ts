export const JAVA_ENDINGS: readonly string[] = ['.java'];
