import { beansOf } from '../beans/beans';
import { siteOf } from '../program/members';
import type { Program } from '../program/program';
import { textOf } from '../program/values';
import type { Link } from './link';
import { readPointcut, type JoinPoint } from './pointcut';

const ADVICE = ['Around', 'Before', 'After', 'AfterReturning', 'AfterThrowing'];

/** From the methods of beans to the advice whose pointcut takes them in. */
export function advice(program: Program): Link[] {
  const advices = program.placesMarked(...ADVICE).filter(({ member }) => program.marking(member.type!, 'Aspect'));
  const points = advices.length > 0 ? joinPoints(program) : [];
  return advices.flatMap(({ member: to, marking }) => {
    const pointcut = readPointcut(program, to, textOf(marking.arguments.value) ?? '');
    return points.flatMap((point): Link | [] => {
      const fit = pointcut(point);
      return fit > 0 ? { kind: 'advised', from: siteOf(point.method), to, isGuess: fit < 1 } : [];
    });
  });
}

/** A proxy sees neither private nor static methods, and aspects are not advised. */
function joinPoints(program: Program): JoinPoint[] {
  return beansOf(program).flatMap(({ implementation: type, names: beanNames }) => {
    if (!type || program.marking(type, 'Aspect')) return [];
    return program
      .methodsOf(type)
      .filter(({ outline }) => outline.visibility !== 'private' && !outline.isStatic)
      .filter((method) => method.type === type || program.implementation(method, type) === method)
      .map((method) => ({ method, type, beanNames }));
  });
}
