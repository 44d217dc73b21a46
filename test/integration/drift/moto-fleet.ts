import { AutoScaling, type CreateAutoScalingGroupType } from '@aws-sdk/client-auto-scaling';
import { EC2 } from '@aws-sdk/client-ec2';
import { EKS } from '@aws-sdk/client-eks';
import { afterAll } from 'vitest';
import type { FakeImage } from '../../fake-aws';
import { World } from '../../fake-aws/world/world';
import { eksAmi, type RunOptions } from '../../support/cli';
import { startMoto } from '../support/moto';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

export const REGION = 'us-east-1';
export const ROLE = 'arn:aws:iam::123456789012:role/nodes';

type Launch = Partial<CreateAutoScalingGroupType>;

/** Moto with the last three releases for 1.33 and one for 1.32, and the calls that build a fleet. */
export async function useMotoFleet() {
  const moto = await startMoto();
  afterAll(() => moto.stop());
  const credentials = { accessKeyId: 'testing', secretAccessKey: 'testing' };
  const config = { endpoint: moto.url, region: REGION, credentials };
  const [ec2, eks, scaling] = [new EC2(config), new EKS(config), new AutoScaling(config)];

  const world = new World(new Date());
  const releases = world.images().slice(0, 3);
  const earlier = world.image({ kubernetes: '1.32' });
  for (const image of [...releases, earlier]) await moto.addImage(REGION, image);
  await moto.putParameter(REGION, world.parameterName(), releases[0].id);
  await moto.putParameter(REGION, world.parameterName({ kubernetes: '1.32' }), earlier.id);
  const { Subnets } = await ec2.describeSubnets({});
  const subnets = Subnets.slice(0, 2).map(({ SubnetId }) => SubnetId);

  const data = (ImageId: string) => ({ ImageId, InstanceType: 'm5.large' as const });

  async function template(LaunchTemplateName: string, imageId: string, Version = '$Latest') {
    await ec2.createLaunchTemplate({ LaunchTemplateName, LaunchTemplateData: data(imageId) });
    return { LaunchTemplateName, Version };
  }

  const newVersion = (LaunchTemplateName: string, imageId: string) =>
    ec2.createLaunchTemplateVersion({ LaunchTemplateName, LaunchTemplateData: data(imageId) });

  async function cluster(clusterName: string) {
    const resourcesVpcConfig = { subnetIds: subnets };
    await eks.createCluster({
      name: clusterName,
      version: '1.33',
      roleArn: ROLE,
      resourcesVpcConfig,
    });
    const owned = { [`kubernetes.io/cluster/${clusterName}`]: 'owned' };
    const tagList = (tags: object) =>
      Object.entries({ ...owned, ...tags }).map(([Key, Value]) => ({ Key, Value }));

    const group = (AutoScalingGroupName: string, size: number, launch: Launch, tags = {}) =>
      scaling.createAutoScalingGroup({
        AutoScalingGroupName,
        MinSize: 0,
        MaxSize: 10,
        DesiredCapacity: size,
        VPCZoneIdentifier: subnets[0],
        Tags: tagList(tags).map((tag) => ({ ...tag, PropagateAtLaunch: true })),
        ...launch,
      });

    const onImage = async (name: string, size: number, imageId: string) =>
      group(name, size, { LaunchTemplate: await template(name, imageId) });

    /** Moto names an Auto Scaling group for a node group, and leaves it to us to make it. */
    async function launchNodesOf(nodegroupName: string, image: FakeImage) {
      const { nodegroup } = await eks.describeNodegroup({ clusterName, nodegroupName });
      const [{ name }] = nodegroup.resources.autoScalingGroups;
      const tags = { 'eks:cluster-name': clusterName, 'eks:nodegroup-name': nodegroupName };
      await group(name, 2, { LaunchTemplate: await template(name, image.id, '1') }, tags);
    }

    async function managed(nodegroupName: string, image: FakeImage) {
      await eks.createNodegroup({
        clusterName,
        nodegroupName,
        subnets,
        nodeRole: ROLE,
        version: /1\.\d\d/.exec(image.name)[0],
        amiType: 'AL2023_x86_64_STANDARD',
        releaseVersion: image.releaseVersion,
      });
      await launchNodesOf(nodegroupName, image);
    }

    const instances = (count: number, imageId: string, tags: object) =>
      ec2.runInstances({
        ...data(imageId),
        MinCount: count,
        MaxCount: count,
        TagSpecifications: [{ ResourceType: 'instance', Tags: tagList(tags) }],
      });

    return { group, onImage, managed, launchNodesOf, instances };
  }

  const run = (args: string, options: RunOptions = {}) =>
    eksAmi(args, { ...options, env: { ...moto.env, AWS_REGION: REGION } });

  return {
    moto,
    world,
    ec2,
    scaling,
    releases,
    earlier,
    subnets,
    template,
    newVersion,
    cluster,
    run,
  };
}
