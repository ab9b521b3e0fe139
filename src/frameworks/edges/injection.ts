import type { Bean } from '../beans/beans';
import { beansFor, injectionPoints } from '../beans/injection-points';
import { ownSitesOf, siteOf, typesWithin, type Field, type Site } from '../program/members';
import type { Program } from '../program/program';
import { linksTo, type Link } from './link';

/** From an injection point to what makes its bean, and from calls on it to the methods of that very bean. */
export function injection(program: Program): Link[] {
  return injectionPoints(program).flatMap((point) => {
    const { beans, isCertain } = beansFor(program, point);
    const { place, field } = point;
    const kept = beans.length === 1 ? field : undefined;
    return beans.flatMap((bean) => {
      // Calls lead into a scanned class by themselves, but nothing else leads to how a bean was set up.
      const users = kept && !bean.isScanned ? program.readersOf(kept) : [];
      const sites = [...(place ? [siteOf(place)] : ownSitesOf(field!)), ...users];
      const links = [
        ...sites.flatMap((from) => linksTo(bean.makers, { kind: 'injects', from })),
        ...(kept ? dispatches(program, kept, bean) : []),
      ];
      return links.map((link) => ({ ...link, detail: bean.names[0], isGuess: !isCertain }));
    });
  });
}

/** Only where the field's type has several implementations. One is reached by its override. */
function dispatches(program: Program, field: Field, { implementation }: Bean): Link[] {
  const declared = typesWithin(field.type)
    .flatMap(({ reference }) => program.type(reference) ?? [])
    .find((type) => implementation && program.ancestry(implementation).includes(type));
  if (!declared || program.descent(declared).filter(({ isInterface }) => !isInterface).length < 2) return [];
  const readers = program.readersOf(field);
  const readsField = (call: Site): boolean => readers.some(({ place }) => place === call.place);
  return program.methodsOf(declared).flatMap((method) => {
    const to = program.implementation(method, implementation!);
    const calls = to && to !== method ? program.usersOf(method, 'calls').filter(readsField) : [];
    return calls.map((from): Link => ({ kind: 'dispatches', from, to: to! }));
  });
}
