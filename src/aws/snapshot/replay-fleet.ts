import { own } from '../../core/collections.js';
import { templateKey } from '../../drift/fleet.js';
import type { FleetApi } from '../api/fleet.js';
import { gapIn } from './failures.js';
import type { RegionSnapshot } from './format.js';
import { emptyFleet } from './record-fleet.js';

export function replayFleet(saved: RegionSnapshot, region: string): FleetApi {
  const { fleet = emptyFleet() } = saved;
  const recorded = <Value>(value: Value | undefined, question: string, what: string): Value => {
    if (value === undefined) throw gapIn(saved, region, question, what);
    return value;
  };
  const entries = <Value>(
    record: Record<string, Value | null>,
    keys: readonly string[],
    question: string,
  ): Map<string, Value> =>
    new Map(
      keys.flatMap((key) => {
        const value = recorded(own(record, key), question, key);
        return value === null ? [] : [[key, value]];
      }),
    );

  return {
    clusterNames: async () => recorded(fleet.clusterNames, 'clusterNames', 'the list of clusters'),
    cluster: async (name) =>
      fleet.clusterNames?.includes(name) === false
        ? null
        : recorded(own(fleet.clusters, name), `clusters ${name}`, `the cluster ${name}`),
    nodegroupNames: async (cluster) =>
      recorded(
        own(fleet.nodegroupNames, cluster),
        `nodegroupNames ${cluster}`,
        `the node groups of ${cluster}`,
      ),
    nodegroup: async (cluster, name) => {
      const key = `${cluster}/${name}`;
      return recorded(own(fleet.nodegroups, key), `nodegroups ${key}`, `the node group ${key}`);
    },
    scalingGroups: async () =>
      recorded(fleet.scalingGroups, 'scalingGroups', 'the Auto Scaling groups'),
    isRefreshing: async (name) =>
      recorded(own(fleet.refreshing, name), `refreshing ${name}`, `the refreshes of ${name}`),
    launchTemplate: async (reference) => {
      const key = templateKey(reference);
      return recorded(own(fleet.launchTemplates, key), `launchTemplates ${key}`, key);
    },
    launchConfigurations: async (names) =>
      entries(fleet.launchConfigurations, names, 'launchConfigurations'),
    nodes: async () => recorded(fleet.nodes, 'nodes', 'the instances'),
    imageTraces: async (ids) => entries(fleet.imageTraces, ids, 'imageTraces'),
  };
}
