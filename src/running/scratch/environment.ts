const OWN_TOKEN = /^CULPRIT_\w*TOKEN$/i;
/** Secrets, and what would point the command at the real repository or change how Node starts. */
const WITHHELD =
  /^(OLLAMA_(API_KEY|HOST)|GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE)|ELECTRON_RUN_AS_NODE|OLDPWD|INIT_CWD)$/i;

/** This process's environment, without Culprit's tokens and any variable that repeats one. */
export function environmentWithout(token: string | undefined): NodeJS.ProcessEnv {
  const variables = Object.entries(process.env);
  const tokens = [token, ...variables.flatMap(([name, value]) => (OWN_TOKEN.test(name) ? value : []))];
  const secrets = tokens.flatMap((secret) => secret?.trim() || []);
  // A placeholder such as "x" stands in half of all variables, so a short token must be the whole value.
  const holdsSecret = (value: string): boolean =>
    secrets.some((secret) => (secret.length < 8 ? value.trim() === secret : value.includes(secret)));
  return Object.fromEntries(variables.filter(([name, value = '']) => !WITHHELD.test(name) && !holdsSecret(value)));
}
