import type { Call } from './service';

export interface Logged extends Omit<Call, 'world' | 'page'> {
  /** `ok`, an error code, or the kind of breakdown. */
  outcome: string;
  /** Milliseconds on `performance.now()`. A request that hangs has not ended. */
  startedAt: number;
  endedAt: number;
}

/** The length of the longest chain of requests in which each began after the one before ended. */
export function longestChain(requests: readonly Logged[]): number {
  let length = 0;
  let free = -Infinity;
  for (const request of requests.toSorted((a, b) => a.endedAt - b.endedAt)) {
    if (request.startedAt < free) continue;
    length++;
    free = request.endedAt;
  }
  return length;
}
