import { changesOf } from '../changes.js';
import type { Graph } from '../graph/graph.js';
import type { Resource } from '../model.js';
import { needsApply, needsJson } from '../trace/doubts.js';
import { holds, Opaque, textAt, textsIn, type Value, valueAt } from '../values.js';
import { type Effect, type Rule, safe, unseen } from './effect.js';
import { nameIn, usedByNodes } from './roles.js';

const ENTRIES: readonly string[] = ['aws_eks_access_entry', 'aws_eks_access_policy_association'];
const CONFIG_MAPS = /^kubernetes_config_map(_v1(_data)?)?$/;
const ROLE_ARN = /arn:[\w-]+:iam::\d+:role\/[\w+=,.@/-]+/g;

/** An entry for people or pipelines is not one that nodes need. */
export const ACCESS_ENTRY_RULE: Rule = {
  role: 'access',
  applies: ({ type }) => ENTRIES.includes(type),
  effects: (entry, { graph }) => {
    if (entry.action === 'create' || entry.action === 'update')
      return [safe('No access is taken from nodes.')];
    const isNeeded = isForNodes(graph, entry);
    if (isNeeded === false)
      return [safe('It gives access to a person or a pipeline, and nodes do not use it.')];
    if (isNeeded) {
      const how = entry.action === 'delete' ? 'is removed' : 'is removed and made again';
      return [
        {
          verdict: 'access-disrupted',
          reason: `The access that nodes join the cluster with ${how}. Without it they turn NotReady.`,
        },
      ];
    }
    const doubt = needsJson(
      graph,
      `The input does not show whether ${entry.address} is for nodes.`,
    );
    return [{ verdict: 'unknown', doubt, reason: 'Nodes may depend on it.' }];
  },
};

export const AWS_AUTH_RULE: Rule = {
  role: 'access',
  applies: ({ type, name, before }) =>
    CONFIG_MAPS.test(type) &&
    /aws[-_]auth$/.test(textAt(before, 'metadata', 0, 'name') ?? textAt(before, 'id') ?? name),
  effects: (map, { graph }) => {
    if (map.action === 'create') return [];
    if (map.action !== 'update') {
      return [
        {
          verdict: 'access-disrupted',
          reason: 'aws-auth is removed, and with it the access of the nodes that it maps.',
        },
      ];
    }
    return [
      ...mappingEffects(map),
      ...unseen(map, graph),
      safe('aws-auth keeps the roles of nodes.', []),
    ];
  },
};

function isForNodes(graph: Graph, { type, address, before, shown }: Resource): boolean | undefined {
  const principal =
    textAt(before, 'principal_arn') ?? textAt(before, 'id')?.split('#arn:aws:eks')[0];
  const kind = textAt(before, 'type');
  if (usedByNodes(graph).roles.has(nameIn(principal) ?? '') || (kind ?? 'STANDARD') !== 'STANDARD')
    return true;
  if (type !== 'aws_eks_access_entry')
    return /AutoNodePolicy|HybridPolicy/.test(
      `${textAt(before, 'policy_arn')} ${textAt(before, 'id')}`,
    );
  if (textsIn(valueAt(before, 'kubernetes_groups')).includes('system:nodes')) return true;
  return kind === undefined && shown !== 'all' && !/creator|admin/.test(address)
    ? undefined
    : false;
}

function mappingEffects(map: Resource): Effect[] {
  const changes = changesOf(map).filter(
    ({ name }) => name === 'data' || name.startsWith('data.mapRoles'),
  );
  const [old, planned] = [map.before, map.after].map((side) => valueAt(side, 'data', 'mapRoles'));
  if (changes.length === 0) return [];
  if ([old, planned].some((roles) => holds(roles, (part) => part instanceof Opaque))) {
    const doubt = needsApply(`The input does not show which roles ${map.address} will map.`);
    return [
      {
        verdict: 'unknown',
        changes,
        doubt,
        reason: 'Nodes lose access if their role is left out.',
      },
    ];
  }
  const kept = nodeRolesIn(planned);
  return nodeRolesIn(old).every((role) => kept.includes(role))
    ? []
    : [
        {
          verdict: 'access-disrupted',
          changes,
          reason: 'aws-auth no longer maps a role that nodes join with.',
        },
      ];
}

/** Each item of the YAML list starts at the indentation of the first. */
function nodeRolesIn(mapRoles: Value | undefined): string[] {
  const text = textsIn(mapRoles).join('\n');
  const indent = /^( *)- /m.exec(text)?.[1];
  const items = indent === undefined ? text.split(/\}\s*,/) : `\n${text}`.split(`\n${indent}- `);
  return items
    .filter((item) => item.includes('system:node'))
    .flatMap((item) => item.match(ROLE_ARN) ?? []);
}
