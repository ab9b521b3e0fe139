import type { NamedType } from '../../facts/details';
import { simpleNameOf, type Place } from '../program/members';
import type { Program } from '../program/program';
import { classesOf } from '../program/values';
import type { Link } from './link';

/** Spring's, Spring Data's, CDI's and the event buses' of Guava and greenrobot. */
const PUBLISHING = [
  'publishEvent',
  'multicastEvent',
  'registerEvent',
  'andEvent',
  'fire',
  'fireAsync',
  'post',
  'postSticky',
];
/** The usual name of a project's own wrapper. */
const WRAPPER = 'publish';

/** From a publisher to the listeners that take the event's type. */
export function events(program: Program): Link[] {
  const listeners = listenersOf(program);
  if (listeners.length === 0) return [];
  return program.calls(...PUBLISHING, WRAPPER).flatMap((from) => {
    const event = from.arguments[0]?.type;
    if (!event || (!event.reference && from.name !== 'publishEvent')) return [];
    return listeners.flatMap(({ place: to, type }): Link | [] => {
      if (simpleNameOf(type) === 'Object' || simpleNameOf(event) === 'Object') return [];
      const link = { kind: 'publishes', from, to } as const;
      if (program.isA(event, type)) return { ...link, detail: simpleNameOf(event), isGuess: from.name === WRAPPER };
      // A variable of a wider type may hold this listener's event.
      return event.reference && program.isA(type, event) ? { ...link, detail: simpleNameOf(type), isGuess: true } : [];
    });
  });
}

function listenersOf(program: Program): { place: Place; type: NamedType }[] {
  const annotated = program.placesMarked('EventListener', 'Subscribe').flatMap(({ member: place, marking }) => {
    const named = classesOf(marking.arguments.value);
    const types = named.length > 0 ? named : place.details!.parameters.slice(0, 1).map(({ type }) => type);
    return types.map((type) => ({ place, type }));
  });
  const observing = program
    .parametersMarked('Observes', 'ObservesAsync')
    .map(({ member: { place, type } }) => ({ place, type }));
  const implementing = program.detailedTypes.flatMap((listener) =>
    listener
      .details!.supertypes.filter((supertype) => simpleNameOf(supertype) === 'ApplicationListener')
      .flatMap((supertype) => supertype.arguments ?? [])
      .flatMap((type) => program.methodsNamed(listener, 'onApplicationEvent').map((place) => ({ place, type }))),
  );
  return [...annotated, ...observing, ...implementing].map(({ place, type }) => ({
    place,
    type: (simpleNameOf(type) === 'PayloadApplicationEvent' && type.arguments?.[0]) || type,
  }));
}
