import type { Value } from '../../facts/details';
import { beansOf } from '../beans/beans';
import type { Marking } from '../program/annotations';
import { simpleNameOf, type Place } from '../program/members';
import type { Call, Program } from '../program/program';
import { annotationsOf, itemsOf, textOf, textsOf } from '../program/values';
import { canonicalKey, withValues } from '../settings/values';
import type { Link } from './link';

const LISTENERS = [
  'KafkaListener',
  'RabbitListener',
  'JmsListener',
  'SqsListener',
  'PulsarListener',
  'RocketMQMessageListener',
];
const ELEMENTS = ['value', 'topics', 'topic', 'queues', 'queueNames', 'destination'];
const SENDING = `send sendAsync convertAndSend convertSendAndReceive syncSend asyncSend sendOneWay
  ProducerRecord`.split(/\s+/);

/** What a listener takes: a topic or queue, or else what an exchange routes by a key. */
type Subscription = { topic: string } | { exchange?: string; key?: string };

/** From a sender to the listeners of the same topic or queue, where both name it by a constant or a setting. */
export function topics(program: Program): Link[] {
  const handlersOf = ({ methods }: { methods: Place[] }): Place[] =>
    methods.filter(
      (method) => program.marking(method, 'KafkaHandler', 'RabbitHandler') ?? method.outline.simpleName === 'onMessage',
    );
  const listeners = [
    ...program.placesMarked(...LISTENERS),
    ...program
      .typesMarked(...LISTENERS)
      .flatMap(({ member, marking }) => handlersOf(member).map((member) => ({ member, marking }))),
  ].map(({ member, marking }) => ({ to: member, subscriptions: subscriptionsOf(program, member, marking) }));
  if (listeners.length === 0) return [];
  return program.calls(...SENDING).flatMap((from) => {
    const [first, second] = from.arguments.slice(0, -1).map(({ value }) => namesOf(program, from.place, value)[0]);
    const takes = (subscription: Subscription): boolean => {
      // RocketMQ writes a tag after the topic, and RabbitMQ's nameless exchange routes by the queue's name.
      if ('topic' in subscription)
        return [first, first?.split(':')[0], first === '' && second].includes(subscription.topic);
      const { exchange, key } = subscription;
      return first !== undefined && (exchange ?? first) === first && (key === undefined || routes(key, second));
    };
    return listeners
      .filter(({ subscriptions }) => subscriptions.some(takes))
      .map(({ to }): Link => ({ kind: 'sends', from, to, detail: first || second }));
  });
}

function subscriptionsOf(program: Program, listener: Place, { arguments: given }: Marking): Subscription[] {
  const names = (value: Value | undefined): string[] => namesOf(program, listener, value);
  const nameIn = (value: Value | undefined): string[] =>
    annotationsOf(value).flatMap(({ arguments: inner }) => names(inner.value ?? inner.name));
  const topics = [...ELEMENTS.flatMap((element) => names(given[element])), ...nameIn(given.queuesToDeclare)];
  const bindings = annotationsOf(given.bindings).flatMap(({ arguments: binding }): Subscription[] => {
    const [[exchange], keys] = [nameIn(binding.exchange), names(binding.key)];
    if (exchange === undefined) return [];
    return keys.length > 0 ? keys.map((key) => ({ exchange, key })) : [{ exchange }];
  });
  return [...topics.map((topic) => ({ topic })), ...bindings, ...topics.flatMap((queue) => boundKeys(program, queue))];
}

/** The keys with which `@Bean` methods bind a queue, which they get as a parameter or by a call. */
function boundKeys(program: Program, queue: string): Subscription[] {
  const firstName = (call: Call): string[] => namesOf(program, call.place, call.arguments[0]?.value);
  const makers = program.calls('Queue', 'durable', 'nonDurable').filter((call) => firstName(call).includes(queue));
  const beans = beansOf(program).filter((bean) => makers.some(({ place }) => bean.makers.includes(place)));
  const takesQueue = (binder: Place): boolean =>
    beans.some(
      ({ names, makers: [maker] }) =>
        program.usersOf(maker!, 'calls').some(({ place }) => place === binder) ||
        binder.details!.parameters.some((parameter) =>
          names.includes(textOf(program.marking(parameter, 'Qualifier')?.arguments.value) ?? parameter.name),
        ),
    );
  return program
    .calls('with')
    .filter(({ place }) => place.details && simpleNameOf(place.details.returns) === 'Binding' && takesQueue(place))
    .flatMap(firstName)
    .map((key) => ({ key }));
}

/** Constants, and fields that hold a setting. A setting without a value stands for itself. */
function namesOf(program: Program, { file, type }: Place, value: Value | undefined): string[] {
  return itemsOf(value)
    .flatMap((item) => {
      const field =
        typeof item === 'object' &&
        item.kind === 'name' &&
        type?.fields.find(({ name }) => name === simpleNameOf(item));
      return textsOf(field ? program.marking(field, 'Value')?.arguments.value : item);
    })
    .map((text) => withValues(program, file, text, canonicalKey));
}

/** In a topic exchange, `*` is one word and `#` any number. */
function routes(pattern: string, key: string | undefined): boolean {
  const source = pattern.replace(/\.#|#\.?|\W/g, (sign) =>
    sign.includes('#') ? '.*' : sign === '*' ? '[^.]+' : `\\${sign}`,
  );
  return key !== undefined && new RegExp(`^${source}$`).test(key);
}
