// The baseline: fetches the replies that drift needs, as concurrently as they allow, and drops them.
import { AutoScaling, paginateDescribeAutoScalingGroups } from '@aws-sdk/client-auto-scaling';
import { EC2, paginateDescribeInstances } from '@aws-sdk/client-ec2';
import { EKS } from '@aws-sdk/client-eks';
import { SSM } from '@aws-sdk/client-ssm';

async function fetchClusters(eks: EKS): Promise<void> {
  const { clusters = [] } = await eks.listClusters({});
  const fetchGroups = async (clusterName: string): Promise<unknown> => {
    const { nodegroups = [] } = await eks.listNodegroups({ clusterName });
    return Promise.all(
      nodegroups.map((nodegroupName) => eks.describeNodegroup({ clusterName, nodegroupName })),
    );
  };
  await Promise.all(clusters.flatMap((name) => [eks.describeCluster({ name }), fetchGroups(name)]));
}

async function fetchTemplates(client: AutoScaling, ec2: EC2): Promise<void> {
  for await (const page of paginateDescribeAutoScalingGroups({ client, pageSize: 100 }, {})) {
    const templates = (page.AutoScalingGroups ?? []).map(
      (group) =>
        group.LaunchTemplate ??
        group.MixedInstancesPolicy?.LaunchTemplate?.LaunchTemplateSpecification,
    );
    await Promise.all(
      templates.map(({ LaunchTemplateId, Version = '$Default' } = {}) =>
        ec2.describeLaunchTemplateVersions({ LaunchTemplateId, Versions: [Version] }),
      ),
    );
  }
}

async function fetchNodes(client: EC2): Promise<number> {
  const imageIds = new Set<string>();
  let count = 0;
  for await (const page of paginateDescribeInstances({ client, pageSize: 1000 }, {})) {
    for (const { ImageId = '' } of page.Reservations?.flatMap((each) => each.Instances ?? []) ??
      []) {
      imageIds.add(ImageId);
      count++;
    }
  }
  await client.describeImages({ ImageIds: [...imageIds] });
  return count;
}

async function fetchRegion(region: string, parameter: string): Promise<number> {
  const ec2 = new EC2({ region });
  const [count] = await Promise.all([
    fetchNodes(ec2),
    fetchClusters(new EKS({ region })),
    fetchTemplates(new AutoScaling({ region }), ec2),
    new SSM({ region }).getParameters({ Names: [parameter] }),
  ]);
  return count;
}

const [parameter = '', ...regions] = process.argv.slice(2);
Promise.all(regions.map((region) => fetchRegion(region, parameter))).then((counts) =>
  console.log(counts.reduce((sum, count) => sum + count)),
);
