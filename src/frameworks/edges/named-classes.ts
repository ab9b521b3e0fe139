import { beansNamed } from '../beans/beans';
import { nearest } from '../program/collections';
import type { Program } from '../program/program';
import { linksTo, type Link } from './link';

/** From XML to the constructors and methods of the classes that it names, and to the beans that it refers to. */
export function namedClasses(program: Program): Link[] {
  const classes = program.entries('uses-class').flatMap((from) => {
    const types = nearest(program.typesNamed(from.key), from.place.file, ({ file }) => file);
    const targets = types.flatMap((type) => (from.text ? program.methodsNamed(type, from.text) : type.constructors));
    // Android inflates a view with this constructor.
    const inflating = targets.filter(({ outline }) => outline.parameterTypes.join() === 'Context,AttributeSet');
    const called = inflating.length > 0 ? inflating : targets;
    return linksTo(called, { kind: 'creates', from, isGuess: called.length > 1 });
  });
  const beans = program.entries('uses-bean').flatMap((from) => {
    const makers = nearest(beansNamed(program, from.key), from.place.file, ({ file }) => file).flatMap(
      (bean) => bean.makers,
    );
    return linksTo(makers, { kind: 'injects', from, detail: from.key });
  });
  return [...classes, ...beans];
}
