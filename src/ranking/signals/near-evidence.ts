import type { IndexedMethod } from '../../codebase/codebase';
import { Tally } from '../collections';
import { describeEdge } from './calls';
import { framesInOrder } from './frames';
import { magnitude, type Feature } from './feature';
import type { Leads, Signal } from './signal';

const EXPLAINING_ANCHORS = 12;
const CALL_DEPTH = 3;

/** All that runs within a few calls of some methods. */
function reachedFrom({ neighbourhood }: Leads, origins: Tally<IndexedMethod>): Tally<IndexedMethod> {
  const reached = new Tally<IndexedMethod>();
  let weights = origins;
  for (let depth = 0; depth < CALL_DEPTH; depth++) {
    weights = neighbourhood.spreadThroughCalls(weights);
    for (const [method, weight] of weights) reached.add(method, weight);
  }
  return reached;
}

/** The method lies next to a frame, a named method or a message's writer in the call graph. */
export const nearEvidence: Signal<Leads> = {
  group: 'graph',
  read(leads) {
    const { anchors, neighbourhood } = leads;
    const damped =
      (weights: Tally<IndexedMethod>): Feature =>
      (method) =>
        Math.sqrt(Math.min(1, weights.of(method)));
    const reached = reachedFrom(leads, anchors.all);
    const frames = framesInOrder(leads);
    const onFrameLine = neighbourhood.spreadThroughCalls(anchors.frames, ({ origin, line, method }) => {
      return frames.get(leads.scope.outermost(origin))?.line === line && !frames.has(method);
    });
    const explaining = anchors.all.largest(EXPLAINING_ANCHORS);
    return {
      features: {
        reachedFromEvidence: (method) => magnitude(reached.of(method) / 10),
        behindNull: damped(reachedFrom(leads, new Tally(leads.evidence.nullReturners.map((method) => [method, 1])))),
        calledByFrame: damped(neighbourhood.spreadThroughCalls(anchors.frames)),
        calledOnFrameLine: damped(onFrameLine),
        calledByNamed: damped(neighbourhood.spreadThroughCalls(anchors.named)),
        callsNamed: damped(neighbourhood.spread(anchors.named, 'callers')),
        calledBySample: damped(neighbourhood.spreadThroughCalls(anchors.exercised)),
        callsMessageWriter: damped(neighbourhood.spread(anchors.messages, 'callers')),
      },
      reason: (method) => (frames.has(method) ? undefined : describeEdge(leads, explaining, method)),
    };
  },
};
