import { CulpritError } from '../../protocol/errors';

/** `skip` goes on without the check; undefined gives up the fix. */
export type ConsentAnswer = 'run' | 'skip' | undefined;

export interface ConsentContext {
  isTrusted(): boolean;
  ask(command: string): Promise<ConsentAnswer>;
  askToRunTests(): Promise<boolean>;
  /** The commands that the user agreed to in this workspace. They are not kept in its files. */
  memory: { get<T>(key: string): T | undefined; update(key: string, value: unknown): PromiseLike<void> };
}

const MEMORY_KEY = 'agreedCheckCommands';
const TESTS_KEY = 'agreedToTests';

/** Decides whether a check command or a test may run: only in a trusted workspace, and only exactly as it was agreed to. */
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

  /** The build's command is Culprit's own and differs for each test, so consent is given once for the workspace. */
  async allowsTests(): Promise<boolean> {
    const { isTrusted, askToRunTests, memory } = this.context;
    if (!isTrusted()) {
      throw new CulpritError(
        'input',
        "A test runs this workspace's code, so trust the workspace first. Until then, paste the test's failure as the report.",
      );
    }
    if (memory.get(TESTS_KEY)) return true;
    const isAgreed = await askToRunTests();
    if (isAgreed) await memory.update(TESTS_KEY, true);
    return isAgreed;
  }

  async withdraw(): Promise<void> {
    await this.context.memory.update(TESTS_KEY, undefined);
    await this.context.memory.update(MEMORY_KEY, undefined);
  }
}
