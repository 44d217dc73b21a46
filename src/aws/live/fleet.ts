import type { FleetApi } from '../api/fleet.js';
import type { Connection } from './connection.js';

export function liveFleet(_connection: Connection, _region: string): FleetApi {
  return {};
}
