import { describe, expect, it } from 'vitest';
import { AwsError } from '../fake-aws';
import { ARM, counts, findingOf, groupOf, kinds, useFleet } from './support';

const { aws, fleet, image, drift } = await useFleet();

describe('finding the groups', () => {
  it('shows every kind of group, and finds nothing wrong in a healthy fleet with no lock', async () => {
    const prod = fleet.cluster('prod');
    prod
      .managed('workers', image(), { nodes: [[3, image()]] })
      .selfManaged('batch', image())
      .selfManaged('classic', prod.configuration('classic-1', image()), { nodes: [[1, image()]] })
      .karpenter('general', [[4, image()]])
      .autoMode('system', [
        [2, 'ami-0aaaaaaaaaaaaaaa1'],
        [1, 'ami-0aaaaaaaaaaaaaaa2'],
      ]);

    const run = await drift('--fail-on warning');

    expect(run.code).toBe(0);
    expect(run.json).toMatchObject({ command: 'drift', findings: [], errors: [], lock: null });
    const { id, name } = image();
    const usual = { region: 'us-east-1', cluster: 'prod', pin: null, recommended: { id } };
    expect(run.json.groups).toMatchObject([
      {
        ...usual,
        name: 'batch',
        kind: 'self-managed',
        source: 'launch-template',
        configured: { id },
      },
      { ...usual, name: 'classic', source: 'launch-configuration', configured: { id } },
      {
        ...usual,
        name: 'general',
        kind: 'karpenter',
        configured: null,
        running: [{ id, count: 4 }],
      },
      { name: 'system', kind: 'auto-mode', configured: null, recommended: null, pin: null },
      {
        ...usual,
        name: 'workers',
        kind: 'managed',
        source: 'eks-managed',
        running: [{ id, name, count: 3 }],
      },
    ]);
  });

  it('lists an empty group with the image that it would launch', async () => {
    fleet
      .cluster('prod')
      .managed('idle', image(), { nodes: [] })
      .selfManaged('spare', image(), { nodes: [] });
    const run = await drift();
    const empty = { running: [], configured: { id: image().id }, nextChange: 'next-scale-up' };
    expect(run.json.groups).toMatchObject([empty, empty]);
    expect(run.json.findings).toEqual([]);
  });

  it('leaves out dead instances, bastions, other workloads and clusters that are not EKS', async () => {
    const old = [[1, image(5)]] as const;
    const ofGroup = { 'kubernetes.io/cluster/prod': 'owned', 'aws:autoscaling:groupName': 'batch' };
    fleet
      .cluster('prod')
      .selfManaged('batch', image())
      .instances(old, ofGroup, { state: 'terminated' })
      .instances(old, ofGroup, { state: 'stopped' })
      .instances([[1, image()]], ofGroup, { state: 'pending' })
      .instances(old, { 'kubernetes.io/cluster/prod': 'shared' })
      .instances(old, { 'kubernetes.io/cluster/kops': 'owned' })
      .selfManaged('web', image(5), { groupTags: {}, nodeTags: {} });
    const run = await drift();
    expect(kinds(run)).toEqual({ batch: [] });
    expect(counts(groupOf(run, 'batch'))).toEqual({ [image().id]: 3 });
  });

  it('places a group whether the tag is on it, on its nodes, or only added by AWS', async () => {
    fleet
      .cluster('prod')
      .selfManaged('on-group', image(), { nodeTags: {} })
      .selfManaged('on-nodes', image(), { groupTags: {} })
      .selfManaged('by-aws', image(), {
        groupTags: {},
        nodeTags: { 'aws:eks:cluster-name': 'prod' },
      })
      .instances([[1, image()]], { 'kubernetes.io/cluster/prod': 'owned' })
      .instances([[1, image()]], { 'k8s.io/cluster/prod': 'owned' });
    const { json } = await drift();
    expect(json.groups.map((g) => [g.name, g.configured?.id, g.running[0].count])).toEqual([
      ['(ungrouped)', undefined, 2],
      ...['by-aws', 'on-group', 'on-nodes'].map((name) => [name, image().id, 2]),
    ]);
  });

  it('keeps apart groups of one name in other clusters and regions', async () => {
    const there = image(1, { region: 'eu-west-1' });
    fleet.cluster('prod').managed('workers', image());
    fleet.cluster('staging').managed('workers', image(2));
    fleet.cluster('prod', { region: 'eu-west-1' }).managed('workers', there);
    aws.disableRegion('me-south-1');
    const { json, code } = await drift('--all-regions');
    expect(code).toBe(0);
    expect(json.groups.map((g) => [g.region, g.cluster, g.running[0].id])).toEqual([
      ['eu-west-1', 'prod', there.id],
      ['us-east-1', 'prod', image().id],
      ['us-east-1', 'staging', image(2).id],
    ]);
    expect(json.skipped).toEqual([{ region: 'me-south-1', reason: 'not-enabled' }]);
    expect(aws.requests({ region: 'us-west-2' }).map(({ action }) => action)).toEqual([
      'ListClusters',
    ]);
  });
});

describe('--cluster', () => {
  it('takes a name, and needs no listing of clusters', async () => {
    fleet.cluster('prod').managed('a', image());
    fleet.cluster('staging').managed('b', image());
    aws.fail('deny', { action: 'ListClusters' });
    expect(kinds(await drift('--cluster staging'))).toEqual({ b: [] });
  });

  it('takes the region from an ARN', async () => {
    const region = 'eu-west-1';
    const { arn } = fleet.cluster('prod', { region }).managed('there', image(0, { region }));
    fleet.cluster('prod').managed('here', image());
    expect(kinds(await drift(`--cluster ${arn}`, { env: { AWS_REGION: undefined } }))).toEqual({
      there: [],
    });
  });

  it.each([
    ['prdo', 'not-found', 'Did you mean prod?'],
    ['prod,other', 'not-found', 'There is no cluster other in us-east-1'],
    ['arn:aws:eks:us-east-1:999999999999:cluster/prod', 'not-found', 'the account in the ARN'],
    ['a/b', 'usage', 'is not the name or the ARN of a cluster'],
  ])('fails on %s', async (cluster, kind, words) => {
    fleet.cluster('prod').managed('workers', image());
    const run = await drift(`--cluster ${cluster} --allow-partial`);
    expect([run.code, run.json.errors[0].kind]).toEqual([1, kind]);
    expect(run.text).toContain(words);
  });
});

describe('the configured image', () => {
  it('follows $Latest, $Default and numbers, none of which floats', async () => {
    const prod = fleet.cluster('prod');
    const versions = [image(2), image(1), image(0)];
    for (const version of ['$Latest', '$Default', '2'])
      prod.selfManaged(version, {
        LaunchTemplate: prod.template(`t${version}`, versions, version),
      });
    prod.template('by-name', versions);
    prod.selfManaged('unversioned', { LaunchTemplate: { LaunchTemplateName: 'by-name' } });
    const { json } = await drift();
    expect(Object.fromEntries(json.groups.map((g) => [g.name, g.configured.id]))).toEqual({
      $Latest: image(0).id,
      $Default: image(2).id,
      2: image(1).id,
      unversioned: image(2).id,
    });
    expect(json.findings).toEqual([]);
  });

  it('judges each override of a mixed policy by its own image', async () => {
    const prod = fleet.cluster('prod');
    const [arm, oldArm] = [image(0, { type: ARM }), image(1, { type: ARM })];
    const policy = (name, ...Overrides) => ({
      MixedInstancesPolicy: {
        LaunchTemplate: { LaunchTemplateSpecification: prod.template(name, [image()]), Overrides },
      },
    });
    const plain = { InstanceType: 'm6i.large' };
    const onArm = { LaunchTemplateSpecification: prod.template('arm', [arm]) };
    prod
      .selfManaged('by-template', policy('a', plain, onArm), {
        nodes: [
          [2, image()],
          [1, arm],
        ],
      })
      .selfManaged('by-id', policy('b', plain, { ImageId: arm.id }), {
        nodes: [
          [2, image()],
          [1, arm],
        ],
      })
      .selfManaged('stale', policy('c', plain, onArm), {
        nodes: [
          [2, image()],
          [1, oldArm],
        ],
      })
      .selfManaged('replaced', policy('d', { ImageId: image(1).id }), { nodes: [[1, image()]] });

    const run = await drift();

    expect(kinds(run)).toEqual({
      'by-id': [],
      'by-template': [],
      replaced: ['nodes-off-template'],
      stale: ['nodes-behind', 'nodes-off-template'],
    });
    expect(groupOf(run, 'stale').variants).toMatchObject([
      { configured: { id: image().id }, recommended: { id: image().id }, running: [{ count: 2 }] },
      { configured: { id: arm.id }, recommended: { id: arm.id }, running: [{ id: oldArm.id }] },
    ]);
    expect(counts(groupOf(run, 'stale'))).toEqual({ [image().id]: 2, [oldArm.id]: 1 });
  });

  it("comes from a managed group's release or custom id where its Auto Scaling group is not there", async () => {
    const own = aws.addImage({ region: 'us-east-1', name: 'team-node' });
    const withoutScalingGroup = true;
    fleet
      .cluster('prod')
      .managed('release', image(1), { withoutScalingGroup, nodes: [] })
      .managed('custom', own, { withoutScalingGroup })
      .managed('lost', image(), {
        withoutScalingGroup,
        patch: { releaseVersion: '1.33.0-20200101' },
      });
    const run = await drift();
    expect(run.json.groups.map((g) => g.configured?.id)).toEqual([own.id, undefined, image(1).id]);
    expect(kinds(run)).toEqual({ custom: [], lost: ['not-checked'], release: [] });
    expect(findingOf(run, 'not-checked').message).toContain('1.33.0-20200101');
  });
});

describe('the calls', () => {
  const build = (name, size) => {
    const cluster = fleet.cluster(name);
    const nodes = [
      [size, image()],
      [size, image(1)],
    ] as const;
    cluster.managed('a', image(), { nodes }).selfManaged(`${name}-b`, image(), { nodes });
    cluster.selfManaged(`${name}-c`, cluster.configuration(name, image()), { nodes });
    cluster.karpenter('d', nodes);
  };

  it('do not grow with the nodes', async () => {
    const callsFor = async (size) => {
      aws.reset();
      build('prod', size);
      await drift();
      return aws
        .requests()
        .map(({ action }) => action)
        .sort();
    };
    expect(await callsFor(100)).toEqual(await callsFor(1));
  });

  it('follow short and empty pages to the same result', async () => {
    for (const name of ['a', 'b', 'c']) build(name, 2);
    const whole = await drift();
    aws.paging = { size: 2, emptyPages: true };
    const paged = await drift();
    expect(paged.json.groups).toHaveLength(12);
    expect(paged.json.groups).toEqual(whole.json.groups);
  });

  it('do without IncludeManagedResources where EC2 does not know it', async () => {
    fleet.cluster('prod').managed('workers', image());
    const when = ({ input }) => 'IncludeManagedResources' in input;
    aws.fail(new AwsError('UnknownParameter', 'Not recognized'), {
      action: 'DescribeInstances',
      when,
    });
    expect(counts(groupOf(await drift(), 'workers'))).toEqual({ [image().id]: 2 });
  });

  it('pass over a group that is deleted between the listing and its description', async () => {
    fleet.cluster('prod').managed('workers', image());
    aws.fail(new AwsError('ResourceNotFoundException', 'Gone', 404), {
      action: 'DescribeNodegroup',
    });
    const run = await drift();
    expect([run.code, kinds(run)]).toEqual([0, { workers: [] }]);
  });
});
