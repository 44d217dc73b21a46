import type { FleetApi } from '../api/fleet.js';
import type { Connection } from './connection.js';
import { autoScaling } from './fleet/auto-scaling.js';
import { eks } from './fleet/eks.js';
import { instances } from './fleet/instances.js';
import { launchTemplates } from './fleet/launch-templates.js';

export function liveFleet(connection: Connection, region: string): FleetApi {
  return {
    ...eks(connection, region),
    ...autoScaling(connection, region),
    ...launchTemplates(connection, region),
    ...instances(connection, region),
  };
}
