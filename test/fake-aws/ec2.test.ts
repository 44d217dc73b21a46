import { type DescribeImagesRequest, paginateDescribeImages } from '@aws-sdk/client-ec2';
import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { AMI_TYPES, STRANGER } from '.';
import { clients } from './clients';

const aws = await useFakeAws({ now: new Date('2026-12-25T12:00:00Z') });
const { ec2 } = clients(aws);

const named = (...Values: string[]) => [{ Name: 'name', Values }];
const Filters = named('amazon-eks-node-al2023-x86_64-standard-1.33-v*');

async function ids(request: DescribeImagesRequest, region?: string) {
  const { Images = [] } = await clients(aws, region).ec2.describeImages(request);
  return Images.map((image) => image.ImageId);
}

describe('the world', () => {
  it('has 22 EKS types, and Ubuntu', () => {
    expect(AMI_TYPES.filter((type) => !type.startsWith('UBUNTU'))).toHaveLength(22);
    expect(AMI_TYPES).toContain('UBUNTU_PRO_2404_ARM_64');
  });

  it.each([
    ['AL2023_ARM_64_NVIDIA', '1.33', /^amazon-eks-node-al2023-arm64-nvidia-1\.33-v20261222$/],
    ['AL2_ARM_64', '1.32', /^amazon-eks-arm64-node-1\.32-v202512\d\d$/],
    [
      'BOTTLEROCKET_ARM_64_FIPS',
      '1.33',
      /^bottlerocket-aws-k8s-1\.33-fips-aarch64-v1\.\d+\.0-\w{8}$/,
    ],
    [
      'WINDOWS_CORE_2025_x86_64',
      '1.35',
      /^Windows_Server-2025-English-Core-EKS_Optimized-1\.35-2026\.12\.13$/,
    ],
    [
      'UBUNTU_2404_x86_64',
      '1.35',
      /^ubuntu-eks\/k8s_1\.35\/images\/hvm-ssd-gp3\/ubuntu-noble-24\.04-amd64-server-20261219$/,
    ],
  ])('names %s as its publisher does', (type, kubernetes, name) => {
    expect(aws.image({ type, kubernetes }).name).toMatch(name);
  });

  it('gives every image an id of its own', async () => {
    const all = [...(await ids({})), ...(await ids({}, 'eu-west-1'))];
    expect(all.length).toBeGreaterThan(5000);
    expect(new Set(all).size).toBe(all.length);
  });

  it('publishes only in the regions named, and can finish the rollout', async () => {
    const release = aws.publish({ regions: ['eu-west-1'] });
    const request = { Filters: named(`*al2023-x86_64-standard-1.33-${release}`) };
    expect(await ids(request, 'eu-west-1')).toHaveLength(1);
    expect(await ids(request)).toEqual([]);
    expect(aws.publish()).toBe(release);
    expect(await ids(request)).toHaveLength(1);
    expect(await ids(request, 'eu-west-1')).toHaveLength(1);
  });
});

describe('DescribeRegions', () => {
  it('lists a region that is not enabled only when asked for all', async () => {
    aws.disableRegion('me-south-1');
    expect((await ec2.describeRegions({})).Regions).toHaveLength(33);
    expect((await ec2.describeRegions({ AllRegions: true })).Regions).toContainEqual(
      expect.objectContaining({ RegionName: 'me-south-1', OptInStatus: 'not-opted-in' }),
    );
  });

  it("keeps to the caller's partition", async () => {
    const { Regions = [] } = await clients(aws, 'cn-north-1').ec2.describeRegions({});
    expect(Regions.map((region) => region.RegionName).sort()).toEqual([
      'cn-north-1',
      'cn-northwest-1',
    ]);
  });
});

describe('DescribeImages', () => {
  it('finds an owner with no alias by its id alone', async () => {
    aws.removeAlias('ap-east-1');
    expect(await ids({ Owners: ['amazon'], Filters }, 'ap-east-1')).toEqual([]);
    expect(await ids({ Owners: ['602401143452'], Filters }, 'ap-east-1')).toEqual([]);
    expect(await ids({ Owners: ['800184023465'], Filters }, 'ap-east-1')).toContain(
      aws.image({ region: 'ap-east-1' }).id,
    );
  });

  it("shows a stranger's public image unless an owner is given", async () => {
    const { id } = aws.addLookalike();
    expect(await ids({ Filters })).toContain(id);
    expect(await ids({ Owners: ['amazon'], Filters })).not.toContain(id);
  });

  it('shows a private image only to its owner and to those it is shared with', async () => {
    const region = 'us-east-1';
    const own = aws.addImage({ region, name: 'team-1' });
    const shared = aws.addImage({
      region,
      name: 'team-2',
      ownerId: STRANGER,
      sharedWith: [own.ownerId],
    });
    aws.addImage({ region, name: 'team-3', ownerId: STRANGER });
    expect(await ids({ Filters: named('team-*') })).toEqual([own.id, shared.id].sort());
    expect(await ids({ Owners: ['self'], Filters: named('team-*') })).toEqual([own.id]);
  });

  it('takes an escaped wildcard, and a dot, literally', async () => {
    const star = aws.addImage({ region: 'us-east-1', name: 'a*.1' });
    aws.addImage({ region: 'us-east-1', name: 'ab.1' });
    aws.addImage({ region: 'us-east-1', name: 'a*x1' });
    expect(await ids({ Filters: named('a\\*.1') })).toEqual([star.id]);
  });

  it('hides a deprecated image from a search, but not from ImageIds', async () => {
    const { id } = aws.image();
    const byFilter = { Filters: [{ Name: 'image-id', Values: [id] }] };
    expect(await ids(byFilter)).toEqual([id]);
    aws.deprecate(id);
    expect(await ids(byFilter)).toEqual([]);
    expect(await ids({ ...byFilter, IncludeDeprecated: true })).toEqual([id]);
    expect(await ids({ ImageIds: [id] })).toEqual([id]);
  });

  it('fails for a withdrawn id, unless it has only just gone', async () => {
    const { id, release } = aws.image();
    aws.withdraw({ release });
    await expect(ids({ ImageIds: [id] })).rejects.toMatchObject({ name: 'InvalidAMIID.NotFound' });
    aws.alter(id, { state: 'just-withdrawn' });
    expect(await ids({ ImageIds: [id] })).toEqual([]);
  });

  it.each<[string, DescribeImagesRequest]>([
    ['FilterLimitExceeded', { Filters: named(...Array(201).fill('a')) }],
    ['FilterLimitExceeded', { Filters: named('a'.repeat(256)) }],
    ['InvalidParameterValue', { Filters: [{ Name: 'colour', Values: ['red'] }] }],
    ['InvalidParameterValue', { Filters, MaxResults: 1001 }],
    ['InvalidParameterCombination', { ImageIds: ['ami-12345678'], MaxResults: 5 }],
    ['InvalidAMIID.Malformed', { ImageIds: ['ami-x'] }],
    ['InvalidNextToken', { Filters, NextToken: 'invented' }],
  ])('refuses a bad request with %s', async (name, request) => {
    await expect(ids(request)).rejects.toMatchObject({ name });
  });

  it('serves short and empty pages that add up to the whole', async () => {
    aws.paging = { size: 30, emptyPages: true };
    const lengths = [];
    for await (const page of paginateDescribeImages({ client: ec2, pageSize: 1000 }, { Filters })) {
      lengths.push(page.Images?.length);
    }
    expect(lengths).toEqual([0, 30, 0, 30, 0, aws.images().length - 60]);
  });

  it('hides or marks what Allowed AMIs excludes', async () => {
    aws.allowImages({ state: 'enabled', providers: [STRANGER] });
    expect(await ids({ Filters })).toEqual([]);
    expect((await ec2.getAllowedImagesSettings({})).State).toBe('enabled');
    aws.allowImages({ state: 'audit-mode', providers: [STRANGER] });
    expect((await ec2.describeImages({ Filters })).Images?.[0]?.ImageAllowed).toBe(false);
  });
});
