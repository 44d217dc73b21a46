import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';

const aws = await useFakeAws();

const ALL = 'resolve --all-regions -k 1.33 -o json';

describe('partitions', () => {
  it.each([
    ['cn-north-1', 'aws-cn', ['cn-north-1', 'cn-northwest-1']],
    ['us-gov-west-1', 'aws-us-gov', ['us-gov-east-1', 'us-gov-west-1']],
  ] as const)('--all-regions from %s stays in %s', async (AWS_REGION, partition, regions) => {
    const { json } = await aws.run(ALL, { env: { AWS_REGION, ...aws.addUser({ partition }) } });
    expect(json.amis).toEqual(
      Object.fromEntries(regions.map((region) => [region, aws.image({ region }).id])),
    );
    expect(new Set(aws.log.map((request) => request.partition))).toEqual(new Set([partition]));
  });

  it('says that another partition needs its own credentials', async () => {
    const env = aws.addUser({ partition: 'aws' });
    const { json } = await aws.run('resolve -r cn-northwest-1 -k 1.33 -o json', { env });
    expect(json.errors).toMatchObject([
      { kind: 'credentials', nextStep: expect.stringContaining('China') },
    ]);
  });
});

describe('a region that refuses the credentials', () => {
  const NAMED = 'resolve -r af-south-1 -k 1.33 -o json';

  it('is skipped, unasked, by --all-regions if it is not enabled', async () => {
    aws.disableRegion('af-south-1');
    const { code, json } = await aws.run(ALL);
    expect(code).toBe(0);
    expect(json.skipped).toEqual([{ region: 'af-south-1', reason: 'not-enabled' }]);
    expect(aws.requests({ region: 'af-south-1' })).toEqual([]);
  });

  it('is an error if it was named', async () => {
    aws.disableRegion('af-south-1');
    const { code, json } = await aws.run(NAMED, { env: { AWS_REGION: 'af-south-1' } });
    expect(code).toBe(1);
    expect(json.errors).toMatchObject([{ region: 'af-south-1', kind: 'region-not-enabled' }]);
  });

  it('points to the global STS endpoint if it is enabled', async () => {
    aws.fail('bad-credentials', { region: 'af-south-1' });
    expect((await aws.run(NAMED)).json.errors).toMatchObject([
      { kind: 'credentials', nextStep: expect.stringContaining('global STS endpoint') },
    ]);
  });

  it('names both causes if the regions cannot be listed', async () => {
    aws.disableRegion('af-south-1');
    aws.fail('deny', { action: 'DescribeRegions' });
    expect((await aws.run(NAMED)).json.errors[0].message).toMatch(/bad, or .* not enabled/);
  });
});

describe('a service control policy', () => {
  it('takes a region out of --all-regions, but fails one that was named', async () => {
    aws.fail('scp-deny', { region: 'sa-east-1' });
    const all = await aws.run(ALL);
    expect(all.code).toBe(0);
    expect(all.json.skipped).toEqual([{ region: 'sa-east-1', reason: 'scp-denied' }]);
    const named = await aws.run(`${ALL} -r eu-west-1,sa-east-1`);
    expect(named.code).toBe(1);
    expect(named.json.errors).toMatchObject([{ region: 'sa-east-1', kind: 'access-denied' }]);
  });

  it('does not stop --all-regions by denying the region that it starts from', async () => {
    const allowed = ['eu-central-1', 'eu-west-1'];
    aws.fail('scp-deny', { when: ({ region }) => !allowed.includes(region) });
    const { code, json } = await aws.run(`${ALL} --record scp.json`);
    expect([code, Object.keys(json.amis)]).toEqual([0, allowed]);
    expect((await aws.run(`${ALL} --replay scp.json`)).json).toEqual({ ...json, source: 'replay' });
  });

  it('is an error if it denies every region', async () => {
    aws.fail('scp-deny', { action: ['GetParameters', 'DescribeImages'] });
    const { code, json } = await aws.run(ALL);
    expect(code).toBe(1);
    expect(json.errors).toHaveLength(34);
  });
});

it('reads a region that no table knows', async () => {
  aws.addRegion('xx-north-1');
  expect((await aws.run(ALL)).json.amis['xx-north-1']).toBe(aws.image({ region: 'xx-north-1' }).id);
});

it('names a dead starting region, and reads the others', async () => {
  aws.fail('reset', { region: 'us-east-1' });
  const { code, json } = await aws.run(ALL);
  expect([code, Object.keys(json.amis).length]).toEqual([1, 33]);
  expect(json.errors).toMatchObject([{ region: 'us-east-1', kind: 'unreachable' }]);
});
