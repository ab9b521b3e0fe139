import { Tally } from '../collections';
import { lastSegment } from '../scope';
import { ofFewFiles } from './feature';
import { framesInOrder } from './frames';
import type { Signal } from './signal';

const VERBOSE_LEVEL = /^(DEBUG|TRACE|FINE|FINER|FINEST|VERBOSE)$/i;
/** Fewer lines were picked out by someone who thought that they mattered. */
const MANY_LINES = 5;
const TELLING_FRAMES = 3;
const BYSTANDER = -2.5;

/** A debug log that was pasted whole matches the code that wrote it word for word. The trace in it says more. */
export const verboseLog: Signal = {
  group: 'messages',
  read(clues) {
    const lines = clues.report.logLines.filter(({ level }) => VERBOSE_LEVEL.test(level ?? ''));
    const frames = [...framesInOrder(clues).keys()].slice(0, TELLING_FRAMES);
    if (lines.length < MANY_LINES || frames.length === 0) return {};
    const loggers = new Set(lines.map(({ logger }) => lastSegment(logger ?? '')));
    const files = [...loggers].flatMap((name) => clues.codebase.typesNamed(name).map(({ file }) => file.ordinal));
    const bystanders = files.filter((file) => !frames.some(({ fileOrdinal }) => fileOrdinal === file));
    return { logOdds: ofFewFiles(new Tally(bystanders.map((file) => [file, BYSTANDER]))) };
  },
};
