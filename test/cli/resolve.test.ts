import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { tempDir } from '../support/cli';

const aws = await useFakeAws();
const TWO = '-r eu-west-1,us-east-1 -k 1.33';
const resolve = (flags: string) => aws.run(`resolve ${flags} -o json`);
const kinds = (entries: { kind: string }[]) => entries.map(({ kind }) => kind);

describe('one region', () => {
  it("gives SSM's answer for the newest version, with no other flag", async () => {
    const image = aws.image({ region: 'eu-west-1', kubernetes: '1.37' });
    const { code, stdout, stderr } = await aws.run('resolve --region eu-west-1');
    expect(stdout.split('\n')[0]).toBe(`AL2023_x86_64_STANDARD 1.37: ${image.id} in eu-west-1.`);
    expect([code, stderr]).toEqual([0, '']);
  });

  it('prints the envelope and the whole Image', async () => {
    const image = aws.image();
    const { json } = await resolve('-r us-east-1 -k 1.33');
    expect(json).toMatchObject({
      schemaVersion: 1,
      command: 'resolve',
      source: 'aws',
      findings: [],
      errors: [],
      skipped: [],
      kubernetesVersion: '1.33',
      amiType: 'AL2023_x86_64_STANDARD',
      release: image.release,
      amis: { 'us-east-1': image.id },
    });
    expect(json.images['us-east-1']).toEqual({
      id: image.id,
      name: image.name,
      ownerId: '602401143452',
      ownerAlias: 'amazon',
      release: image.release,
      releaseVersion: image.releaseVersion,
      architecture: 'x86_64',
      createdAt: image.createdAt.toISOString(),
      deprecatesAt: image.deprecatesAt?.toISOString(),
    });
    expect(aws.requests()).toHaveLength(2);
  });

  it.each([
    ['al2023_arm_64_nvidia', 'AL2023_ARM_64_NVIDIA', '1.33'],
    ['AL2_x86_64_GPU', 'AL2_x86_64_GPU', '1.32'],
    ['BOTTLEROCKET_ARM_64_NVIDIA_FIPS', 'BOTTLEROCKET_ARM_64_NVIDIA_FIPS', '1.33'],
    ['WINDOWS_FULL_2022_x86_64', 'WINDOWS_FULL_2022_x86_64', '1.33'],
    ['UBUNTU_PRO_2404_ARM_64', 'UBUNTU_PRO_2404_ARM_64', '1.33'],
  ])('resolves %s', async (typed, type, kubernetes) => {
    const { id, releaseVersion } = aws.image({ region: 'eu-west-1', type, kubernetes });
    const { json } = await resolve(`-r eu-west-1 -t ${typed} -k ${kubernetes}`);
    expect(json.amiType).toBe(type);
    expect(json.images['eu-west-1']).toMatchObject({ id, releaseVersion });
  });

  it('learns the owner of a region that the table lacks', async () => {
    aws.addRegion('eu-west-9');
    const { json } = await resolve('-r eu-west-9 -k 1.33 --min-age 7d');
    expect(json.images['eu-west-9']).toMatchObject({
      ownerId: '444400000001',
      release: aws.release(1),
    });
  });

  it("never takes a stranger's newer image", async () => {
    aws.addLookalike();
    expect((await resolve('-r us-east-1 -k 1.33 --via owner-id')).json.amis['us-east-1']).toBe(
      aws.image().id,
    );
  });

  it("takes SSM's release version where the description has none", async () => {
    const { id, releaseVersion } = aws.image();
    aws.alter(id, { description: '' });
    expect((await resolve('-r us-east-1 -k 1.33')).json.images['us-east-1'].releaseVersion).toBe(
      releaseVersion,
    );
  });
});

describe('one release for all regions', () => {
  it('waits for a rollout, and says what it passed over', async () => {
    const old = aws.release();
    const release = aws.publish({ regions: ['eu-west-1'] });
    const { code, json } = await resolve(TWO);
    expect([code, json.release]).toEqual([0, old]);
    expect(json.passedOver).toMatchObject([
      { release, reason: 'not-everywhere', regions: ['us-east-1'] },
    ]);
  });

  it('is nowhere ahead of SSM, which may have moved back', async () => {
    aws.recommend(aws.release(2), { regions: ['us-east-1'] });
    const { json } = await resolve(TWO);
    expect(json.release).toBe(aws.release(2));
    expect(json.passedOver.map((entry: { reason: string }) => entry.reason)).toEqual([
      'ahead-of-ssm',
      'ahead-of-ssm',
    ]);
  });

  it("gives each region's own with --per-region", async () => {
    const old = aws.release();
    const release = aws.publish({ regions: ['eu-west-1'] });
    const { json } = await resolve(`${TWO} --per-region`);
    expect(json).toMatchObject({
      release: null,
      images: { 'eu-west-1': { release }, 'us-east-1': { release: old } },
    });
  });

  it('counts age from the last region', async () => {
    aws.alter(aws.image({ release: aws.release(1) }), { createdAt: new Date() });
    expect((await resolve(`${TWO} --min-age 7d`)).json.release).toBe(aws.release(2));
  });

  it('skips releases in any spelling, and one that was deprecated early', async () => {
    const [newest, second, third, fourth] = aws.images();
    aws.deprecate({ release: third?.release, regions: ['eu-west-1'] });
    const { json } = await resolve(
      `${TWO} --skip ${newest?.releaseVersion} --skip al2023@${second?.release}`,
    );
    expect(json.release).toBe(fourth?.release);
  });

  it('takes --release in every spelling, which may settle the version and type', async () => {
    const image = aws.images({ type: 'AL2023_ARM_64_STANDARD' })[2];
    for (const flags of [
      `--release ${image?.name}`,
      `-t AL2023_ARM_64_STANDARD --release ${image?.releaseVersion}`,
      `-k 1.33 -t AL2023_ARM_64_STANDARD --release al2023@${image?.release}`,
    ]) {
      expect((await aws.run(`resolve -r us-east-1 ${flags} -o id`)).stdout).toBe(`${image?.id}\n`);
    }
  });

  it('warns of a named release that is ahead of SSM', async () => {
    const release = aws.publish({ recommend: false });
    const { code, json } = await resolve(`-r us-east-1 -k 1.33 --release ${release}`);
    expect([code, kinds(json.findings)]).toEqual([0, ['newer-than-recommended']]);
  });

  it("falls back, with a warning, where EC2 hides SSM's image", async () => {
    const before = aws.release(1);
    aws.withdraw(aws.image());
    const { json } = await resolve('-r us-east-1 -k 1.33');
    expect([json.release, kinds(json.findings)]).toEqual([before, ['ssm-image-invisible']]);
  });

  it('names Allowed AMIs where that could be why there is no image', async () => {
    aws.allowImages({ state: 'enabled', providers: [] });
    const { code, text } = await aws.run('resolve -r us-east-1 -k 1.33');
    expect(code).toBe(1);
    expect(text).toMatch(
      /Allowed AMIs setting, which is enabled, hides it, or it is not public yet/,
    );
  });

  it('defaults to the newest version that every region has', async () => {
    aws.removeParameter('/aws/service/eks/optimized-ami/1.37', { regions: ['eu-west-1'] });
    expect((await resolve('-r eu-west-1,us-east-1')).json.kubernetesVersion).toBe('1.36');
  });
});

describe('--via', () => {
  it('is offered when SSM is denied, and then needs no SSM', async () => {
    aws.fail('deny', { service: 'ssm' });
    expect((await aws.run('resolve -r us-east-1 -k 1.33')).text).toContain('--via owner-id');
    const { code, json } = await resolve('-r us-east-1 --via owner-id');
    expect([code, json.kubernetesVersion, kinds(json.findings)]).toEqual([
      0,
      '1.37',
      ['ssm-not-asked'],
    ]);
  });

  it('shows what a lookup by alias would return', async () => {
    aws.removeAlias('ap-east-1');
    const release = aws.publish({ recommend: false });
    const { code, json } = await resolve(
      '-r ap-east-1,us-east-1 -k 1.33 --via owner-alias --per-region',
    );
    expect([code, json.release, json.errors]).toMatchObject([
      1,
      release,
      [{ region: 'ap-east-1', kind: 'not-found' }],
    ]);
  });
});

describe('custom sources', () => {
  it('takes the newest match of an owner that is old enough', async () => {
    const [old, young] = [30, 1].map((ageDays) =>
      aws.addImage({ region: 'us-east-1', name: `team-eks-${ageDays}`, ageDays }),
    );
    aws.addImage({
      region: 'us-east-1',
      name: 'team-eks-0',
      ageDays: 0,
      ownerId: '999988887777',
      public: true,
    });
    const flags = '-r us-east-1 --name team-eks-* --owner self';
    expect((await resolve(flags)).json).toMatchObject({
      amiType: null,
      release: null,
      amis: { 'us-east-1': young?.id },
    });
    expect((await resolve(`${flags} --min-age 7d`)).json.amis['us-east-1']).toBe(old?.id);
  });

  it('follows a parameter, and keeps a value that is no id out of the error', async () => {
    const { id } = aws.addImage({ region: 'us-east-1', name: 'golden' });
    aws.putParameter('/team/image', id);
    aws.putParameter('/team/password', 'hunter2');
    expect((await aws.run('resolve -r us-east-1 --ssm-parameter /team/image -o id')).stdout).toBe(
      `${id}\n`,
    );
    const { code, text } = await aws.run('resolve -r us-east-1 --ssm-parameter /team/password');
    expect([code, text.includes('hunter2')]).toEqual([1, false]);
    expect(text).toContain('does not hold an AMI id');
  });
});

describe('maps', () => {
  it('prints one variable in each form', async () => {
    const { id, name, releaseVersion } = aws.image();
    const value = {
      'us-east-1': {
        id,
        name,
        release_version: releaseVersion,
        ami_type: 'AL2023_x86_64_STANDARD',
        kubernetes_version: '1.33',
      },
    };
    const print = (flags: string) => aws.run(`resolve -r us-east-1 -k 1.33 ${flags}`);
    expect((await print('-o tfvars-json --as gpu')).json).toEqual({ gpu_amis: value });
    expect((await print('-o tf-var')).json).toEqual(value);
    expect((await print('-o tfvars')).stdout).toContain(`eks_amis = {\n  "us-east-1" = {\n`);
    expect((await print('-r eu-west-1 -o id')).stdout).toBe(
      `eu-west-1\t${aws.image({ region: 'eu-west-1' }).id}\nus-east-1\t${id}\n`,
    );
  });

  it('is never partial, and leaves the file as it was', async () => {
    const file = join(tempDir(), 'amis.json');
    writeFileSync(file, 'before');
    aws.fail('deny', { region: 'eu-west-1' });
    for (const format of ['tfvars-json --allow-partial', 'json']) {
      const { code, text } = await aws.run(`resolve ${TWO} --out-file ${file} -o ${format}`);
      expect([code, readFileSync(file, 'utf8')]).toEqual([1, 'before']);
      expect(text).toMatch(/--exclude-region eu-west-1|was not written/);
    }
  });

  it('refuses a null release version, which would unpin a group', async () => {
    const { id, release } = aws.image({ release: aws.release(1) });
    aws.alter(id, { description: '' });
    const { code, stdout, text } = await aws.run(
      `resolve -r us-east-1 -k 1.33 --release ${release} -o tfvars`,
    );
    expect([code, stdout]).toEqual([1, '']);
    expect(text).toContain('release version of');
  });
});

describe('regions that give no answer', () => {
  it('skips those that are off or forbidden, unless they are named', async () => {
    aws.disableRegion('af-south-1');
    aws.fail('scp-deny', { region: 'sa-east-1' });
    const all = await resolve('--all-regions -k 1.33');
    expect([all.code, Object.keys(all.json.amis).length]).toEqual([0, 32]);
    expect(all.json.skipped).toEqual([
      { region: 'af-south-1', reason: 'not-enabled' },
      { region: 'sa-east-1', reason: 'scp-denied' },
    ]);
    const named = await resolve('--all-regions -r af-south-1,sa-east-1 -k 1.33');
    expect([named.code, kinds(named.json.errors)]).toEqual([
      1,
      ['region-not-enabled', 'access-denied'],
    ]);
  });

  it('fails if a policy forbids them all', async () => {
    aws.fail('scp-deny', { service: 'ssm' });
    const { code, json } = await resolve('--all-regions -k 1.33 --allow-partial');
    expect([code, json.errors.length]).toEqual([1, 34]);
  });

  it('lets a report go on with --allow-partial', async () => {
    aws.fail('deny', { region: 'eu-west-1' });
    const { code, json } = await resolve(`${TWO} --allow-partial`);
    expect([code, Object.keys(json.amis), kinds(json.errors)]).toEqual([
      0,
      ['us-east-1'],
      ['access-denied'],
    ]);
  });
});
