export interface Failure {
  /** `other` is a line that only looks like a failure, in output of no known form. */
  kind: 'compile' | 'test' | 'crash' | 'other';
  /** The same for the same failure in another run, although lines have moved and times differ. */
  name: string;
  /** For a compile error. */
  file?: string;
}

const COMPILE_ERROR =
  /^(?:\[ERROR\] |\[javac\] )?(?!\[(?:WARN|INFO))(.+?\.java):(?:\d+: (?:error|Fehler|错误|エラー):|\[\d+,\d+\]) (.*)/;

/** The first group, or the first two, name the test. */
const FAILED_TESTS = [
  // Maven Surefire and Failsafe. The line for a whole class starts with its counts.
  /^(?:\[ERROR\] )?(?!\[ERROR\]|Tests run)(.+?)\s+(?:-- )?Time elapsed:.*<<< (?:FAILURE|ERROR)!/,
  // Gradle.
  /^(?!>)(.+ > .+) FAILED$/,
  // JUnit 4's own runner.
  /^\d+\) (\S.*\([\w.$]+\))$/,
  // JUnit 5's console launcher.
  /^MethodSource \[className = '(.+?)', methodName = '(.+?)'/,
  // TestNG, TAP, and scripts that print FAIL before or after a name.
  /^(?:\[FAIL(?:ED)?\]|FAIL(?:ED)?\b:?|not ok\b(?: \d+)?(?: -)?) +(?!\d+\b)(.+?)(?:: .*| - .*| expected\b.*)?$/,
  /^(?!>|BUILD|\[|\d+ )(.+?)[ .:]+FAIL(?:ED)?$/,
];
const CRASH = /^Exception in thread "[^"]*" (.*)/;
const SOUNDS_BAD = /fail|error|exception|assert|expected|wrong|mismatch/i;
/** A count of failures changes when one goes away, and is no failure of its own. "Test 2 failed" is not a count. */
const TALLY = /(?<!(test|case|check|example) |#)\b\d+ (\S+ )?(fail|error)|(fail\w*|errors?)\s*[:=]?\s*\d+\s*(,|$)/i;
const CHATTER = /^at |^\[?(info|warn|debug)/i;

/** The failures that a check's output names. A compile error that stands twice is counted twice. */
export function readFailures(output: string): Failure[] {
  // Maven prints each compile error a second time, so the very same line counts once.
  const lines = [...new Set(output.split('\n').map((line) => line.trim().slice(0, 1000)))];
  const known = lines.flatMap((line) => knownFailure(line) ?? []);
  if (known.length > 0) return known;
  const others = lines
    .filter((line) => SOUNDS_BAD.test(line) && !TALLY.test(line) && !CHATTER.test(line))
    .map(withoutNoise);
  return [...new Set(others)].map((name) => ({ kind: 'other', name }));
}

/** How many tests ran, where the output says. */
export function countTests(output: string): number | undefined {
  const counts = [...output.matchAll(/Tests run: (\d+)(?!.*Time elapsed)|(\d+) tests (?:completed|started)/g)];
  return counts.length > 0 ? counts.reduce((sum, match) => sum + Number(match[1] ?? match[2]), 0) : undefined;
}

/** The lines that tell what failed, with the few after each, or else the end of the output. */
export function excerptOf(output: string, mostLines: number): string {
  const lines = output
    .trim()
    .split('\n')
    .map((line) => line.slice(0, 400));
  if (lines.length <= mostLines) return lines.join('\n');
  const telling = new Set(
    lines.flatMap((line, at) => (knownFailure(line.trim()) ? [at, at + 1, at + 2, at + 3, at + 4] : [])),
  );
  const kept = new Set([...telling].filter((at) => at < lines.length).slice(0, mostLines * 0.75));
  for (let at = lines.length - 1; kept.size < mostLines; at--) kept.add(at);
  return [...kept]
    .sort((a, b) => a - b)
    .map((at) => (at === 0 || kept.has(at - 1) ? lines[at] : `[...]\n${lines[at]}`))
    .join('\n');
}

function knownFailure(line: string): Failure | undefined {
  const compile = COMPILE_ERROR.exec(line);
  if (compile) {
    const file = compile[1]!.replaceAll('\\', '/');
    return { kind: 'compile', file, name: `${file.slice(file.lastIndexOf('/') + 1)}: ${compile[2]}` };
  }
  const crash = CRASH.exec(line);
  if (crash) return TALLY.test(line) ? undefined : { kind: 'crash', name: withoutNoise(crash[1]!) };
  const test = FAILED_TESTS.map((pattern) => pattern.exec(line)).find(Boolean);
  return test ? { kind: 'test', name: withoutNoise(test.slice(1).join('.')) } : undefined;
}

/** Drops what differs from run to run: times, durations, identity hashes, random ids and line numbers. */
function withoutNoise(text: string): string {
  return text
    .replace(/\d{4}-\d\d-\d\d|\d+:\d\d:\d\d([.,]\d+)?|[\d.]+ ?(ms|s|secs?|seconds)\b|@[0-9a-f]{4,}\b/g, '')
    .replace(/\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b\d{7,}\b|(?<=\.java):\d+/g, '')
    .trim();
}
