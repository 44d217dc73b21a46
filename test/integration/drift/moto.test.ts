import { expect, it } from 'vitest';
import { counts, groupOf, kinds, pinOf, withLock } from '../../drift/support';
import { REGION, useMotoFleet } from './moto-fleet';

const { moto, world, ec2, scaling, releases, earlier, template, newVersion, cluster, run } =
  await useMotoFleet();
const [newest, previous, oldest] = releases;

it('finds nothing in a healthy fleet of every kind of group, with or without a pin', async () => {
  const healthy = await cluster('healthy');
  await healthy.managed('managed', newest);
  await healthy.onImage('latest', 2, newest.id);
  await healthy.onImage('empty', 0, newest.id);
  await healthy.group('default', 1, {
    LaunchTemplate: await template('default', newest.id, '$Default'),
  });
  await newVersion('default', oldest.id);
  const LaunchConfigurationName = 'classic';
  await scaling.createLaunchConfiguration({
    LaunchConfigurationName,
    ImageId: newest.id,
    InstanceType: 'm5.large',
  });
  await healthy.group('classic', 1, { LaunchConfigurationName });
  const LaunchTemplateSpecification = await template('policy', newest.id);
  await healthy.group('policy', 2, {
    MixedInstancesPolicy: {
      LaunchTemplate: { LaunchTemplateSpecification, Overrides: [{ InstanceType: 'm5a.large' }] },
    },
  });
  await healthy.instances(3, newest.id, { 'karpenter.sh/nodepool': 'pool' });
  await healthy.instances(1, oldest.id, { 'eks:kubernetes-node-pool-name': 'auto' });
  const { Instances } = await healthy.instances(1, oldest.id, { 'karpenter.sh/nodepool': 'pool' });
  await ec2.terminateInstances({ InstanceIds: [Instances[0].InstanceId] });

  for (const options of [{}, withLock({ eks: pinOf(newest) })]) {
    const { code, json } = await run('drift --cluster healthy --fail-on warning -o json', options);
    expect([code, json.findings, json.errors]).toEqual([0, [], []]);
    expect(json.groups.map((g) => [g.name, g.kind, g.configured?.id, counts(g)])).toEqual([
      ['auto', 'auto-mode', undefined, { [oldest.id]: 1 }],
      ['classic', 'self-managed', newest.id, { [newest.id]: 1 }],
      ['default', 'self-managed', newest.id, { [newest.id]: 1 }],
      ['empty', 'self-managed', newest.id, {}],
      ['latest', 'self-managed', newest.id, { [newest.id]: 2 }],
      ['managed', 'managed', newest.id, { [newest.id]: 2 }],
      ['policy', 'self-managed', newest.id, { [newest.id]: 2 }],
      ['pool', 'karpenter', undefined, { [newest.id]: 3 }],
    ]);
  }
});

it('puts each finding on the group that has it', async () => {
  const drifted = await cluster('drifted');
  await drifted.managed('held', previous);
  await drifted.managed('off-pin', oldest);
  await drifted.managed('skewed', earlier);

  await drifted.onImage('scaled', 2, oldest.id);
  await newVersion('scaled', previous.id);
  await scaling.setDesiredCapacity({ AutoScalingGroupName: 'scaled', DesiredCapacity: 3 });

  await moto.putParameter(REGION, '/team/ami', previous.id);
  await drifted.onImage('floating', 1, 'resolve:ssm:/team/ami');

  const { ImageId } = await ec2.registerImage({ Name: 'team-node' });
  await drifted.onImage('withdrawn', 1, ImageId);
  await ec2.deregisterImage({ ImageId });

  const stranger = world.addImage({
    region: REGION,
    name: 'fast-eks-node',
    ownerId: '999988887777',
  });
  await moto.addImage(REGION, stranger);
  await drifted.onImage('foreign', 1, stranger.id);

  const result = await run('drift --cluster drifted -o json', withLock({ eks: pinOf(previous) }));

  expect([result.code, result.json.errors]).toEqual([2, []]);
  // Moto has neither instance refreshes nor image metadata, which is noted and hides nothing.
  const { '*': _, ...byGroup } = kinds(result);
  expect(byGroup).toEqual({
    held: ['nodes-behind'],
    'off-pin': ['nodes-behind', 'nodes-off-pin'],
    skewed: ['version-skew'],
    scaled: ['nodes-behind', 'nodes-mixed', 'nodes-off-pin', 'nodes-off-template'],
    floating: ['image-floating'],
    withdrawn: ['image-gone'],
    foreign: ['owner-untrusted'],
  });
  expect(counts(groupOf(result, 'scaled'))).toEqual({ [oldest.id]: 2, [previous.id]: 1 });
});
