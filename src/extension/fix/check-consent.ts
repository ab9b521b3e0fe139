/** `skip` goes on without the check; undefined gives up the fix. */
export type ConsentAnswer = 'run' | 'skip' | undefined;

export interface ConsentContext {
  isTrusted(): boolean;
  ask(command: string): Promise<ConsentAnswer>;
  /** The commands that the user agreed to in this workspace. They are not kept in its files. */
  memory: { get<T>(key: string): T | undefined; update(key: string, value: unknown): PromiseLike<void> };
}

const MEMORY_KEY = 'agreedCheckCommands';

/** Decides whether the check command may run: only in a trusted workspace, and only exactly as it was agreed to. */
export class CheckConsent {
  constructor(private readonly context: ConsentContext) {}

  async decide(command: string | undefined): Promise<ConsentAnswer> {
    const { isTrusted, ask, memory } = this.context;
    if (!command || !isTrusted()) return 'skip';
    const agreed = memory.get<string[]>(MEMORY_KEY) ?? [];
    if (agreed.includes(command)) return 'run';
    const answer = await ask(command);
    if (answer === 'run') await memory.update(MEMORY_KEY, [...agreed, command]);
    return answer;
  }

  async withdraw(): Promise<void> {
    await this.context.memory.update(MEMORY_KEY, undefined);
  }
}
