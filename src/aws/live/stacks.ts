import type { StackApi } from '../api/stacks.js';
import type { Connection } from './connection.js';

export function liveStacks(_connection: Connection, _region: string): StackApi {
  return {} as StackApi;
}
