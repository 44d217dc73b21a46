import { AwsError, type Call, type Service } from '../http/service';
import type { ClusterRecord, Resources } from './resources';

const notFound = (what: string): AwsError =>
  new AwsError('ResourceNotFoundException', `No ${what}.`, 404);

function namesPage(call: Call, names: string[]): { items: string[]; nextToken?: string } {
  const { maxResults = 100, nextToken } = call.input;
  if (Number(maxResults) > 100)
    throw new AwsError('InvalidParameterException', 'maxResults must be at most 100.');
  return call.page(names, nextToken, maxResults);
}

export function eks(resourcesOf: (call: Call) => Resources): Service {
  const clusterOf = (call: Call): ClusterRecord => {
    const cluster = resourcesOf(call).clusters.find(({ name }) => name === call.input.name);
    if (!cluster) throw notFound(`cluster found for name: ${call.input.name}`);
    return cluster;
  };
  return {
    name: 'eks',
    protocol: 'rest-json',
    routes: {
      'GET /clusters': 'ListClusters',
      'GET /clusters/{name}': 'DescribeCluster',
      'GET /clusters/{name}/node-groups': 'ListNodegroups',
      'GET /clusters/{name}/node-groups/{group}': 'DescribeNodegroup',
    },
    actions: {
      ListClusters: (call) => {
        const names = resourcesOf(call).clusters.map(({ name }) => name);
        const { items, nextToken } = namesPage(call, names);
        return { clusters: items, nextToken };
      },
      DescribeCluster: (call) => {
        const { name, arn, version } = clusterOf(call);
        return { cluster: { name, arn, version, status: 'ACTIVE' } };
      },
      ListNodegroups: (call) => {
        const names = clusterOf(call).nodegroups.map(({ nodegroupName }) => nodegroupName);
        const { items, nextToken } = namesPage(call, names);
        return { nodegroups: items, nextToken };
      },
      DescribeNodegroup: (call) => {
        const { group } = call.input;
        const nodegroup = clusterOf(call).nodegroups.find((each) => each.nodegroupName === group);
        if (!nodegroup) throw notFound(`node group found for name: ${group}`);
        return { nodegroup };
      },
    },
  };
}
