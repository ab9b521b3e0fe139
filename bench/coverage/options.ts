import { Command } from 'commander';
import { resolve } from 'node:path';
import { listOf, wholeNumber } from '../ranking/command';

const REPOSITORIES = ['jhy/jsoup', 'apache/commons-lang', 'bugs-dot-jar/commons-math'];

/** A command with the options of `CaseOptions`. */
export function caseCommand(name: string, repositories = REPOSITORIES, cache = '.cache/coverage'): Command {
  return new Command(name)
    .requiredOption('--data <files>', 'the cases, one JSON object a line; files with commas between', listOf())
    .requiredOption('--repos <folder>', 'the folder of clones')
    .option('--only <names>', 'repositories and case ids', listOf(), repositories)
    .option('--percent <n>', 'take this share of the cases, chosen by a hash of their ids', wholeNumber, 100)
    .option('--seconds <number>', 'start no case after this long', wholeNumber)
    .option('--cache <folder>', 'where runs and indexes are kept', (path) => resolve(path), resolve(cache));
}
