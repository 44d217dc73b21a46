import {
  AutoScalingClient,
  DescribeLaunchConfigurationsCommand,
} from '@aws-sdk/client-auto-scaling';
import { DescribeLaunchTemplateVersionsCommand } from '@aws-sdk/client-ec2';
import { DescribeNodegroupCommand, EKSClient } from '@aws-sdk/client-eks';
import type { Connection, Service } from './connection.js';
import { EC2 } from './ec2.js';
import { unlessAbsent } from './fleet/replies.js';
import { allPages } from './pages.js';

const rate = { burst: 10, perSecond: 8 };
const EKS: Service<EKSClient> = {
  prefix: 'eks',
  rate,
  createClient: (config) => new EKSClient(config),
};
const AUTO_SCALING: Service<AutoScalingClient> = {
  prefix: 'autoscaling',
  rate,
  createClient: (config) => new AutoScalingClient(config),
};

export async function launchTemplateImage(
  connection: Connection,
  region: string,
  id: string,
  deployedAt: Date | undefined,
): Promise<string | null> {
  const versions = allPages(region, async (NextToken) => {
    const input = { LaunchTemplateId: id, Versions: ['$Latest'], NextToken };
    const reply = await connection.caller(EC2, region)(
      'DescribeLaunchTemplateVersions',
      (ec2, options) => ec2.send(new DescribeLaunchTemplateVersionsCommand(input), options),
    );
    return { items: reply.LaunchTemplateVersions ?? [], next: reply.NextToken };
  });
  const [latest] = (await unlessAbsent(versions)) ?? [];
  // A version that came after the stack's last update is someone else's, and says nothing of it.
  if (deployedAt && latest?.CreateTime && latest.CreateTime > deployedAt) return null;
  return latest?.LaunchTemplateData?.ImageId ?? null;
}

export async function launchConfigurationImage(
  connection: Connection,
  region: string,
  name: string,
): Promise<string | null> {
  const [configuration] = await allPages(region, async (NextToken) => {
    const input = { LaunchConfigurationNames: [name], NextToken };
    const reply = await connection.caller(AUTO_SCALING, region)(
      'DescribeLaunchConfigurations',
      (client, options) => client.send(new DescribeLaunchConfigurationsCommand(input), options),
    );
    return { items: reply.LaunchConfigurations ?? [], next: reply.NextToken };
  });
  return configuration?.ImageId ?? null;
}

export async function nodeGroupRelease(
  connection: Connection,
  region: string,
  id: string,
): Promise<string | null> {
  const [clusterName, nodegroupName] = id.split('/');
  const reply = await unlessAbsent(
    connection.caller(EKS, region)('DescribeNodegroup', (eks, options) =>
      eks.send(new DescribeNodegroupCommand({ clusterName, nodegroupName }), options),
    ),
  );
  return reply?.nodegroup?.releaseVersion ?? null;
}
