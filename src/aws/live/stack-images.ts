import {
  AutoScalingClient,
  DescribeLaunchConfigurationsCommand,
} from '@aws-sdk/client-auto-scaling';
import { DescribeLaunchTemplateVersionsCommand } from '@aws-sdk/client-ec2';
import { DescribeNodegroupCommand, EKSClient } from '@aws-sdk/client-eks';
import type { Connection, Service } from './connection.js';
import { EC2 } from './ec2.js';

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
): Promise<string | null> {
  const input = { LaunchTemplateId: id, Versions: ['$Latest'] };
  const reply = await connection.caller(EC2, region)(
    'DescribeLaunchTemplateVersions',
    (ec2, options) => ec2.send(new DescribeLaunchTemplateVersionsCommand(input), options),
  );
  return reply.LaunchTemplateVersions?.[0]?.LaunchTemplateData?.ImageId ?? null;
}

export async function launchConfigurationImage(
  connection: Connection,
  region: string,
  name: string,
): Promise<string | null> {
  const input = { LaunchConfigurationNames: [name] };
  const reply = await connection.caller(AUTO_SCALING, region)(
    'DescribeLaunchConfigurations',
    (client, options) => client.send(new DescribeLaunchConfigurationsCommand(input), options),
  );
  return reply.LaunchConfigurations?.[0]?.ImageId ?? null;
}

export async function nodeGroupRelease(
  connection: Connection,
  region: string,
  id: string,
): Promise<string | null> {
  const [clusterName, nodegroupName] = id.split('/');
  const reply = await connection.caller(EKS, region)('DescribeNodegroup', (eks, options) =>
    eks.send(new DescribeNodegroupCommand({ clusterName, nodegroupName }), options),
  );
  return reply.nodegroup?.releaseVersion ?? null;
}
