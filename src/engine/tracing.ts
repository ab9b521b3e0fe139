/**
 * LangGraph posts its whole state, source code included, to LangSmith when the environment asks for tracing,
 * and prints it when the environment asks for verbosity. Neither is a choice that the user made for Culprit.
 */
export function removeTracingVariables(environment: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(environment)) {
    if (/^(LANGSMITH|LANGCHAIN)_/i.test(name)) delete environment[name];
  }
}
