import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ACCOUNT } from '../fake-aws';
import { tempDir } from '../support/cli';
import { ARM, findingOf, useFleet } from './support';

const { aws, fleet, image, drift } = await useFleet();
const region = 'us-east-1';

async function adopt(flags = `--from-cluster prod -r ${region}`, cwd = tempDir()) {
  const run = await aws.run(`pin ${flags} -o json`, { cwd });
  const path = join(cwd, 'eks-ami.lock.json');
  const pins = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).pins : null;
  const ids = Object.fromEntries(
    Object.entries(pins ?? {}).map(([name, pin]) => [name, pin.images[region].id]),
  );
  return { run, cwd, pins, ids };
}

it('makes one pin for each distinct image, after which nothing has drifted', async () => {
  const own = aws.addImage({ region, name: 'team-node-7' });
  const arm = image(0, { type: ARM });
  const { arn } = fleet
    .cluster('prod')
    .managed('Web.1', image(1))
    .managed('web-1', image(2))
    .selfManaged('zeta', image(1), { nodes: [] })
    .managed('own', own)
    .karpenter('pool', [
      [2, image()],
      [1, arm],
    ])
    .autoMode('auto', [[1, 'ami-0aaaaaaaaaaaaaaa1']]);
  fleet.cluster('staging').managed('other', image(3));

  const { run, cwd, pins, ids } = await adopt();

  expect(run.code).toBe(0);
  expect(ids).toEqual({
    eks_web_1: image(1).id,
    eks_web_1_2: image(2).id,
    eks_own: own.id,
    eks_pool_x86_64: image().id,
    eks_pool_arm64: arm.id,
  });
  expect(pins.eks_web_1).toMatchObject({
    select: { kubernetesVersion: '1.33', amiType: 'AL2023_x86_64_STANDARD' },
    release: image(1).release,
    clusters: [arn],
    groups: ['Web.1', 'zeta'],
  });
  expect(pins.eks_own.select).toEqual({ name: own.name, owner: ACCOUNT });
  const after = await drift('--fail-on warning', { cwd });
  expect(after.code).toBe(0);
  expect(after.json.groups.filter(({ pin }) => pin === null).map(({ name }) => name)).toEqual([
    'auto',
    'other',
  ]);
  expect((await aws.run('check', { cwd })).code).toBe(0);
});

it("keeps EKS's spelling of a release version, whichever group names the pin", async () => {
  const releaseVersion = `1.33.99-${image(1).release.slice(1)}`;
  fleet
    .cluster('prod')
    .selfManaged('a', image(1))
    .managed('b', image(1), { patch: { releaseVersion } });
  expect((await adopt()).pins.eks_a.images[region].releaseVersion).toBe(releaseVersion);
});

it('pins the configured image of a mixed group, or else the most used, and says which', async () => {
  aws.putParameter('/team/ami', image().id);
  fleet
    .cluster('prod')
    .selfManaged('batch', image(1), {
      nodes: [
        [5, image(2)],
        [1, image(1)],
      ],
    })
    .selfManaged('floating', 'resolve:ssm:/team/ami', {
      nodes: [
        [2, image(3)],
        [1, image()],
      ],
    })
    .karpenter('pool', [
      [1, image()],
      [4, image(4)],
    ]);
  const { run, ids } = await adopt();
  expect(ids).toEqual({ eks_batch: image(1).id, eks_floating: image(3).id, eks_pool: image(4).id });
  expect(findingOf(run, 'nodes-mixed')).toMatchObject({
    group: 'batch',
    pin: 'eks_batch',
    message: expect.stringContaining(
      `5 on ${image(2).release} and 1 on ${image(1).release}. Pinned ${image(1).release}, the configured image`,
    ),
  });
  expect(findingOf(run, 'image-floating').group).toBe('floating');
});

it('fails on a group whose image cannot be described, and pins the others', async () => {
  fleet.cluster('prod').managed('workers', image()).selfManaged('lost', 'ami-0bbbbbbbbbbbbbbb1');
  const { run, ids } = await adopt();
  expect([run.code, ids]).toEqual([2, { eks_workers: image().id }]);
  expect(findingOf(run, 'group-not-pinned').group).toBe('lost');
});

it('writes nothing if part of the cluster cannot be read', async () => {
  fleet.cluster('prod').managed('workers', image()).selfManaged('batch', image(1));
  aws.fail('deny', { action: 'DescribeLaunchTemplateVersions' });
  const { run, pins } = await adopt();
  expect([run.code, pins]).toEqual([1, null]);
  expect(run.text).toContain('ec2:DescribeLaunchTemplateVersions');
});

it('writes nothing for a cluster with no image to pin', async () => {
  fleet.cluster('prod').autoMode('auto', [[1, 'ami-0aaaaaaaaaaaaaaa1']]);
  const { run, pins } = await adopt();
  expect([run.code, pins]).toEqual([1, null]);
  expect(run.text).toContain('Auto Mode');
});

it('asks for the ARN where two regions have a cluster of that name', async () => {
  const { arn } = fleet.cluster('prod').managed('workers', image());
  fleet.cluster('prod', { region: 'eu-west-1' });
  const { run } = await adopt(`--from-cluster prod -r ${region},eu-west-1`);
  expect([run.code, run.json.errors[0].kind]).toEqual([1, 'usage']);
  expect((await adopt(`live --from-cluster ${arn}`)).ids).toEqual({ live_workers: image().id });
});

describe('run again after the cluster has changed', () => {
  /** Adopts one cluster, and then another of the same ARN. */
  async function again(before: Record<string, number>, after: Record<string, number>) {
    const build = (groups: Record<string, number>) => {
      aws.reset();
      const cluster = fleet.cluster('prod');
      for (const [name, back] of Object.entries(groups)) cluster.managed(name, image(back));
    };
    build(before);
    const { cwd } = await adopt();
    build(after);
    return adopt(undefined, cwd);
  }
  const groupsOf = (pins: object) =>
    Object.fromEntries(Object.entries(pins).map(([name, { groups }]) => [name, groups]));

  it("keeps a pin's name when a new group comes before the one that named it", async () => {
    const { pins } = await again({ web: 1 }, { api: 1, web: 1 });
    expect(groupsOf(pins)).toEqual({ eks_web: ['api', 'web'] });
  });

  it('moves a group from one pin to another, so that drift finds one for it', async () => {
    const { pins, cwd } = await again({ a: 1, b: 0, c: 1 }, { a: 1, b: 0, c: 0 });
    expect(groupsOf(pins)).toEqual({ eks_a: ['a'], eks_b: ['b', 'c'] });
    expect((await drift('--fail-on warning', { cwd })).code).toBe(0);
  });

  it('names a pin that its group has left behind, and keeps it', async () => {
    const { run, ids } = await again({ a: 0, b: 1 }, { a: 0, b: 0 });
    expect(ids).toEqual({ eks_a: image().id, eks_b: image(1).id });
    expect(findingOf(run, 'pin-ambiguous')).toMatchObject({ command: 'eks-ami unpin eks_b' });
  });
});

it('says of a custom image that is pinned by its whole name that it never moves', async () => {
  fleet.cluster('prod').managed('own', aws.addImage({ region, name: 'team-node-7' }));
  const { cwd } = await adopt();
  aws.addImage({ region, name: 'team-node-8', ageDays: 0 });
  expect((await aws.run('check', { cwd })).text).toContain('never moves');
  await aws.run('pin eks_own --name team-node-* --force', { cwd });
  expect((await aws.run('check', { cwd })).text).toMatch(/team-node-8 .* up to date/);
});
