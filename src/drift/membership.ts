import type { GroupKind, Membership } from './fleet.js';

export type Tags = ReadonlyMap<string, string>;

export const SCALING_GROUP_TAG = 'aws:autoscaling:groupName';

/** In the order of testing: an Auto Mode node has Karpenter's tags too. */
const GROUP_TAGS: readonly (readonly [key: string, kind: GroupKind])[] = [
  ['eks:kubernetes-node-pool-name', 'auto-mode'],
  ['karpenter.sh/nodepool', 'karpenter'],
  ['karpenter.sh/provisioner-name', 'karpenter'],
  ['eks:nodegroup-name', 'managed'],
];

const CLUSTER_TAGS: readonly string[] = [
  'aws:eks:cluster-name',
  'eks:cluster-name',
  'eks:eks-cluster-name',
];

/** `shared` in place of `owned` marks something that a cluster uses, such as a bastion. */
const OWNED_BY = /^(?:kubernetes|k8s)\.io\/cluster\/(.+)$/;

/** Every node has one of these keys. They are patterns for EC2's filter. */
export const NODE_TAG_KEYS: readonly string[] = [
  ...CLUSTER_TAGS,
  ...GROUP_TAGS.map(([key]) => key),
  SCALING_GROUP_TAG,
  'kubernetes.io/cluster/*',
  'k8s.io/cluster/*',
];

export function membershipOf(tags: Tags): Membership {
  const [key = '', kind = 'self-managed'] = GROUP_TAGS.find(([tag]) => tags.get(tag)) ?? [];
  return { cluster: clusterOf(tags), kind, group: tags.get(key) ?? null };
}

function clusterOf(tags: Tags): string | null {
  const named = CLUSTER_TAGS.map((key) => tags.get(key)).find(Boolean);
  if (named) return named;
  for (const [key, value] of tags) {
    const name = value === 'owned' ? OWNED_BY.exec(key)?.[1] : undefined;
    if (name) return name;
  }
  return null;
}
