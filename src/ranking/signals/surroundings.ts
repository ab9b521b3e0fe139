import type { IndexedFile } from '../../codebase/codebase';
import { Tally } from '../collections';
import { moduleOf } from '../scope';
import { magnitude, oncePerFile } from './feature';
import type { Leads, Signal } from './signal';

const STEADYING_FILES = 2;

/** The rest of the method's package and module fit the report too. A lone match is more often chance. */
export const surroundings: Signal<Leads> = {
  group: 'standing',
  read({ firstPass: { fileChances }, scope, query, fileSearch }) {
    const [packageChances, moduleChances] = [new Tally<string>(), new Tally<string>()];
    for (const [file, chance] of fileChances) {
      packageChances.add(file.packageName, chance);
      moduleChances.add(moduleOf(file), chance);
    }
    const fits = fileSearch('text').shares(query.blend);
    const [packageFits, packageSizes] = [new Tally<string>(), new Tally<string>()];
    for (const { packageName, ordinal } of scope.files) {
      packageFits.add(packageName, fits[ordinal]! ** 2);
      packageSizes.add(packageName);
    }
    const ofRest = (chance: number, file: IndexedFile): number => Math.max(0, chance - fileChances.of(file));
    return {
      features: {
        restOfPackageChance: oncePerFile((method) => {
          const file = scope.fileOf(method);
          return magnitude(ofRest(packageChances.of(file.packageName), file));
        }),
        restOfModuleChance: oncePerFile((method) => {
          const file = scope.fileOf(method);
          return Math.sqrt(ofRest(moduleChances.of(moduleOf(file)), file));
        }),
        packageFit(method) {
          const { packageName } = scope.fileOf(method);
          return Math.sqrt(packageFits.of(packageName) / (packageSizes.of(packageName) + STEADYING_FILES));
        },
      },
    };
  },
};
