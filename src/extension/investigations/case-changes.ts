import type { Inquiry, Investigation, Test, TestRequest } from '../../protocol/investigation';
import { type Method, plainMethod } from '../../protocol/method';
import { testOf } from '../../weighing/conclusion';
import { withHypotheses, withRanking, withRuling } from '../../weighing/rank';

/** The engine's word on the agents' work, with the user's rulings, requests and solution, of which it may not know yet. */
export function withUpdate(known: Investigation | undefined, update: Investigation): Investigation {
  if (!known) return update;
  // The request that the engine works on is an inquiry by now.
  const requests = (known.requests ?? []).filter(({ status }) => status !== 'running');
  return withRequests({ ...update, ruledOut: known.ruledOut, solution: known.solution }, requests);
}

/** A place that the investigation knows keeps the lines that it has there, which are the ones that are followed. */
export function withSolution(investigation: Investigation, place: Method | undefined): Investigation {
  if (!place) return { ...investigation, solution: undefined };
  const { candidates, discovered, ruledOut } = investigation;
  const solution = plainMethod([...candidates, ...discovered].find(({ id }) => id === place.id) ?? place);
  return { ...(ruledOut.includes(place.id) ? withRuling(investigation, place.id, false) : investigation), solution };
}

/** The request or the inquiry that already stands for this test, unless it has run to its end. */
export function unfinished(
  { requests = [], inquiries }: Investigation,
  test: Test,
): { id: string; isDue: boolean } | undefined {
  const asked = [
    ...requests.map(({ steering, status }) => ({ id: steering.id, subject: subjectOf(steering), status })),
    ...inquiries.map((inquiry) => ({ id: inquiry.id, subject: subjectOf(testOf(inquiry)), status: inquiry.status })),
  ];
  const same = asked.find(({ subject, status }) => subject === subjectOf(test) && status && status !== 'finished');
  return same && { id: same.id, isDue: same.status === 'waiting' || same.status === 'running' };
}

function subjectOf(test: Test | undefined): string | undefined {
  return test && `${test.kind} ${test.kind === 'hypothesis' ? test.text.trim() : test.methodId}`;
}

/** Adds a request, or changes the one that has its id. */
export function withRequest(investigation: Investigation, request: TestRequest): Investigation {
  const { requests = [] } = investigation;
  const old = requests.find(({ steering }) => steering.id === request.steering.id);
  return withRequests(
    investigation,
    old ? requests.map((each) => (each === old ? request : each)) : [...requests, request],
  );
}

/** A request to try a test again takes the place of the earlier try. */
export function withRequests(investigation: Investigation, requests: TestRequest[]): Investigation {
  const inquiries = investigation.inquiries.filter(({ id }) => !requests.some(({ steering }) => steering.id === id));
  return withRanking({ ...investigation, requests, inquiries });
}

/** Ends whatever was under way: as failed if there is a cause, and otherwise as stopped. What waits is left waiting. */
export function withWorkEnded(investigation: Investigation, cause?: string): Investigation {
  const { status, stages, inquiries, requests = [] } = investigation;
  if (![investigation, ...inquiries, ...requests].some((each) => each.status === 'running')) return investigation;
  const ending = cause === undefined ? ('stopped' as const) : ('failed' as const);
  const ended = (inquiry: Inquiry): Inquiry => {
    const isAskedFor = cause !== undefined && status !== 'running';
    return isAskedFor
      ? { ...inquiry, status: ending, notes: [...(inquiry.notes ?? []), cause] }
      : { ...inquiry, status: 'stopped' };
  };
  return withHypotheses({
    ...investigation,
    ...(status === 'running' && { status: 'stopped', interruption: cause }),
    stages: stages.map((stage) =>
      ['running', 'pending'].includes(stage.status) ? { ...stage, status: 'stopped', detail: undefined } : stage,
    ),
    inquiries: inquiries.map((inquiry) => (inquiry.status === 'running' ? ended(inquiry) : inquiry)),
    requests: requests.map((request) =>
      request.status === 'running' ? { ...request, status: ending, cause } : request,
    ),
  });
}

export function withQueueStopped(investigation: Investigation): Investigation {
  const { requests = [] } = investigation;
  if (!requests.some(({ status }) => status === 'waiting')) return investigation;
  return {
    ...investigation,
    requests: requests.map((request) => (request.status === 'waiting' ? { ...request, status: 'stopped' } : request)),
  };
}
