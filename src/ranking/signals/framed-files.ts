import { Tally } from '../collections';
import { framesInOrder, nearnessAt } from './frames';
import { ofFewFiles } from './feature';
import type { Signal } from './signal';

/** The method's file is on a stack trace. The fault is often beside the frame that suffers from it. */
export const framedFiles: Signal = {
  group: 'frames',
  read(clues) {
    const frames = framesInOrder(clues);
    const files = new Tally<number>();
    [...frames.keys()].forEach((method, position) => {
      files.raise(method.fileOrdinal, nearnessAt(position));
    });
    return {
      features: {
        fileFrameNearness: ofFewFiles(files),
      },
      reason: (method) =>
        files.has(method.fileOrdinal) && !frames.has(method) ? 'its class is on the stack trace' : undefined,
    };
  },
};
