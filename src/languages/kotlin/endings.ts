export const SCRIPT_ENDING = '.kts';
export const KOTLIN_ENDINGS: readonly string[] = ['.kt', SCRIPT_ENDING];
