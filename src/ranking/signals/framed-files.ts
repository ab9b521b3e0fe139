import { Tally } from '../collections';
import { framesInOrder, nearnessAt } from './frames';
import { ofFewFiles } from './feature';
import type { Signal } from './signal';

/** The method's file or package is on a stack trace. The fault is often beside the frame that suffers from it. */
export const framedFiles: Signal = {
  group: 'frames',
  read(clues) {
    const { scope } = clues;
    const frames = framesInOrder(clues);
    const [files, packages] = [new Tally<number>(), new Tally<string>()];
    [...frames.keys()].forEach((method, position) => {
      files.raise(method.fileOrdinal, nearnessAt(position));
      packages.raise(scope.fileOf(method).packageName, nearnessAt(position));
    });
    return {
      features: {
        fileFrameNearness: ofFewFiles(files),
        packageFrameNearness: (method) => packages.of(scope.fileOf(method).packageName),
      },
      reason: (method) =>
        files.has(method.fileOrdinal) && !frames.has(method) ? 'its class is on the stack trace' : undefined,
    };
  },
};
