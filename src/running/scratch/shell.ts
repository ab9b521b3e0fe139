import type { CommandResult } from './scratch';

/** How shells say that they could not start a program: POSIX has two codes, and a batch file passes on a third. */
const NOT_STARTED = [126, 127, 9009];
const QUOTED = /['"„“«]\s?([^'"“”»]+?)\s?['"“”»]/;

/** A command line for the system's shell, in which each word stays one word and nothing in it is expanded. */
export function commandLine(words: readonly string[], platform = process.platform): string {
  const quoted = (word: string): string => {
    if (platform !== 'win32')
      return /^[\w@%+=:,./-][\w@%+=:,./#-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    // Inside quotes cmd still expands %NAME%, so each percent sign steps outside them.
    return /^[\w@+:./\\#-]+$/.test(word) ? word : `"${word.replaceAll('"', '""').replaceAll('%', '"^%"')}"`;
  };
  return words.map(quoted).join(' ');
}

/**
 * The shell's last words, if it could not start a program of the command. `cmd` exits with 1 then, as a failing test
 * does, and explains in the user's language. In each it takes two lines, of which the first quotes the program.
 */
export function whyNotStarted(
  command: string,
  { exitCode, output }: CommandResult,
  platform = process.platform,
): string | undefined {
  const lastLines = output.trim().split('\n').slice(-2);
  const programs = command.split(/[&|()]+/).map((part) => /^\s*("[^"]*"|[^\s/]*)/.exec(part)![1]!.replaceAll('"', ''));
  const quoted = QUOTED.exec(lastLines[0]!)?.[1];
  const isUnknownToCmd = platform === 'win32' && exitCode === 1 && quoted !== undefined && programs.includes(quoted);
  return isUnknownToCmd || NOT_STARTED.includes(exitCode ?? 0) ? lastLines.join(' ') : undefined;
}
