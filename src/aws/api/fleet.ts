import type {
  Cluster,
  ImageTrace,
  Nodegroup,
  NodeSet,
  ScalingGroup,
  Template,
  TemplateReference,
} from '../../drift/fleet.js';

/** Clusters and their nodes in one region. What does not exist is null, or is left out. */
export interface FleetApi {
  clusterNames(): Promise<readonly string[]>;
  cluster(name: string): Promise<Cluster | null>;
  nodegroupNames(cluster: string): Promise<readonly string[]>;
  nodegroup(cluster: string, name: string): Promise<Nodegroup | null>;
  /** All of the region's, because only a group's nodes may tell which cluster it serves. */
  scalingGroups(): Promise<readonly ScalingGroup[]>;
  /** Whether an instance refresh of an Auto Scaling group is under way. */
  isRefreshing(scalingGroup: string): Promise<boolean>;
  launchTemplate(reference: TemplateReference): Promise<Template | null>;
  launchConfigurations(names: readonly string[]): Promise<ReadonlyMap<string, Template>>;
  /** The pending and running instances that are tagged as nodes or are in an Auto Scaling group. */
  nodes(): Promise<readonly NodeSet[]>;
  /** By instance id. */
  imageTraces(instanceIds: readonly string[]): Promise<ReadonlyMap<string, ImageTrace>>;
}
