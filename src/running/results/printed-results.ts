export interface Failure {
  /** `other` is a line that only looks like a failure, in output of no known form. */
  kind: 'compile' | 'test' | 'crash' | 'other';
  /** The same for the same failure in another run, although lines have moved and times differ. */
  name: string;
  /** The line that told of it. */
  printed: string;
  /** For a compile error. */
  file?: string;
  line?: number;
}

/** The groups of both are the file, the line in one form or the other, and the message. */
const COMPILE_ERROR =
  /^(?:\[ERROR\] |\[javac\] )?(?!\[(?:WARN|INFO))(.+?\.\w+):(?:(\d+)(?::\d+)?: (?:error|Fehler|错误|エラー):|\[(\d+),\d+\]) (.*)/;
/** The Kotlin compiler under Gradle and Maven. */
const MARKED_COMPILE_ERROR = /^(?:e:|\[ERROR\]) (?:file:\/\/)?(.+?\.\w+):(?:(\d+):\d+| \((\d+), \d+\)):? (.*)/;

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
  /^(?:\[FAIL(?:ED)?\]|FAIL(?:ED)?\b:?|not ok\b(?: \d+)?(?: -)?) +(?!\d+(?:$|\/| of | tests?\b))(.+)$/,
  /^(?!>|BUILD|\[|\d+ )(.+?)[ .:]+FAIL(?:ED)?$/,
];
/** A test that still fails may get another wrong value. All before that tells it from its fellows. */
const WRONG_VALUE = /(?<=[:,-] |expected\b.*)(?:but )?(?:got|was|found|actual)\b.*/;
const CRASH = /^Exception in thread "[^"]*" (.*)/;
const SOUNDS_BAD = /fail|error|exception|assert|expected|wrong|mismatch/i;
/** A count of failures changes when one goes away, and is no failure of its own. "Test 2 failed" is not a count. */
const TALLY = /(?<!(test|case|check|example) |#)\b\d+ (\S+ )?(fail|error)|(fail\w*|errors?)\s*[:=]?\s*\d+\s*(,|$)/i;
const CHATTER = /^at |^\[?(info|warn|debug)/i;
/** The ways in which runners total their tests. The groups add up, and the first form that an output has counts. */
const TOTALS = [
  /Tests run: (\d+)(?!.*Time elapsed)|^OK \((\d+) tests?\)/gm,
  /\b(\d+) tests? (?:completed|started)|^# tests (\d+)|^Ran (\d+) tests?\b/gm,
  /\b\d+(?: of |\/)(\d+) (?:\w+ )?(?:pass|fail)|\b(?:pass|fail)\w*:? \d+(?: of |\/)(\d+)/gi,
  /\b(\d+) (?:tests?|checks?|cases?|examples?)(?:[,:;] \d+| run\b| ran\b)/gi,
  /\b(\d+) (?:\w+ )?passed(?:\W+(\d+) (?:\w+ )?failed)?|\b(\d+) failed\W+(\d+) passed/gi,
];
const PASSED_TEST = /^\s*(?:\[?PASS(?:ED)?\b|ok\b +\S)|\S[ .:]+(?:PASS(?:ED)?|ok)$/gm;

/** The failures that a check's output names. A compile error that stands twice is counted twice. */
export function readFailures(output: string): Failure[] {
  // Maven prints each compile error a second time, so the very same line counts once.
  const lines = [...new Set(output.split('\n').map((line) => line.trim().slice(0, 1000)))];
  const known = lines.flatMap((line) => knownFailure(line) ?? []);
  if (known.length > 0) return known;
  const others = lines
    .filter((line) => SOUNDS_BAD.test(line) && !TALLY.test(line) && !CHATTER.test(line))
    .map(withoutNoise);
  return [...new Set(others)].map((name) => ({ kind: 'other', name, printed: name }));
}

/** How many tests ran to a verdict, where the output gives a total or lists those that pass. */
export function countTests(output: string): number | undefined {
  const total = (pattern: RegExp): number[] =>
    [...output.matchAll(pattern)].flatMap((match) => match.slice(1).map((count) => Number(count ?? 0)));
  const counts = TOTALS.map(total).find((found) => found.length > 0);
  const sum = (numbers: number[]): number => numbers.reduce((left, right) => left + right, 0);
  if (counts) return sum(counts) - sum(total(/Skipped: (\d+)(?!.*Time elapsed)|tests completed.* (\d+) skipped/g));
  const passed = output.match(PASSED_TEST)?.length;
  return passed && passed + readFailures(output).length;
}

/** Whether the output sums up its tests, which a run that is cut short never gets to. */
export function hasSummary(output: string): boolean {
  const isAllClear = /^\W*(OK|success|all (\d+ )?(\w+ )?pass(ed)?)\W*$/im.test(output);
  return isAllClear || output.split('\n').some((line) => TALLY.test(line.slice(0, 1000)));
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
  const compile = COMPILE_ERROR.exec(line) ?? MARKED_COMPILE_ERROR.exec(line);
  if (compile) {
    const file = compile[1]!.replaceAll('\\', '/');
    const name = `${file.slice(file.lastIndexOf('/') + 1)}: ${compile[4]}`;
    return { kind: 'compile', printed: line, file, line: Number(compile[2] ?? compile[3]), name };
  }
  const crash = CRASH.exec(line);
  if (crash) return TALLY.test(line) ? undefined : { kind: 'crash', printed: line, name: withoutNoise(crash[1]!) };
  const test = FAILED_TESTS.map((pattern) => pattern.exec(line)).find(Boolean);
  return test
    ? { kind: 'test', printed: line, name: withoutNoise(test.slice(1).join('.').replace(WRONG_VALUE, '')) }
    : undefined;
}

/** Drops what differs from run to run: times, durations, identity hashes, random ids and line numbers. */
function withoutNoise(text: string): string {
  return text
    .replace(/\d{4}-\d\d-\d\d|\d+:\d\d:\d\d([.,]\d+)?|[\d.]+ ?(ms|s|secs?|seconds)\b|@[0-9a-f]{4,}\b/g, '')
    .replace(/\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b\d{7,}\b|(?<=\w\.[a-z]+):\d+/g, '')
    .trim();
}
