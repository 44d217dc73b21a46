import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';

const aws = await useFakeAws();
const TWO = '-r eu-west-1,us-east-1';

describe('releases', () => {
  it('lists them newest first, with age and the regions that lack them', async () => {
    const [current, previous] = aws.images();
    const release = aws.publish({ regions: ['eu-west-1'], recommend: false });
    aws.deprecate({ release: previous?.release, regions: ['us-east-1'] });
    const { code, json } = await aws.run(`releases ${TWO} -k 1.33 -o json`);
    expect([code, json.releases.length]).toEqual([0, aws.images({ region: 'eu-west-1' }).length]);
    expect(json.releases.slice(0, 3)).toMatchObject([
      {
        release,
        ageDays: 0,
        missingFrom: ['us-east-1'],
        aheadOfSsmIn: ['eu-west-1'],
        recommendedIn: [],
      },
      {
        releaseVersion: current?.releaseVersion,
        missingFrom: [],
        recommendedIn: ['eu-west-1', 'us-east-1'],
      },
      { release: previous?.release, deprecatedIn: ['us-east-1'] },
    ]);
  });

  it('does not count a region that failed as lacking', async () => {
    aws.fail('deny', { region: 'eu-west-1' });
    const { code, json } = await aws.run(`releases ${TWO} -k 1.33 -o json`);
    expect([code, json.regions, json.releases[0].missingFrom]).toEqual([1, ['us-east-1'], []]);
  });

  it("lists a team's images by name", async () => {
    for (const ageDays of [9, 2])
      aws.addImage({ region: 'us-east-1', name: `team-${ageDays}`, ageDays });
    const { text } = await aws.run(`releases ${TWO} --name team-* --owner self`);
    expect(text).toMatch(/team-2 2 days missing in eu-west-1 team-9 9 days/);
  });
});

describe('describe', () => {
  const describeImage = async (args: string) => (await aws.run(`describe ${args} -o json`)).json;

  it('gives the same answer for every name of one image', async () => {
    const { id, name, release, releaseVersion } = aws.image({ release: aws.release(2) });
    const amis = { 'eu-west-1': aws.image({ region: 'eu-west-1', release }).id, 'us-east-1': id };
    for (const text of [id, name, `${releaseVersion}`, `al2023@${release} -k 1.33`]) {
      expect(await describeImage(`${text} ${TWO}`)).toMatchObject({
        name,
        release,
        releaseVersion,
        amis,
        karpenterAlias: `al2023@${release}`,
        kubernetesVersion: '1.33',
        amiType: 'AL2023_x86_64_STANDARD',
      });
    }
  });

  it('says what else a release version fits', async () => {
    const { releaseVersion } = aws.image({ type: 'WINDOWS_CORE_2022_x86_64' });
    const json = await describeImage(`${releaseVersion} -r us-east-1`);
    expect(json.karpenterAlias).toBeNull();
    expect(json.alsoFits).toContainEqual({
      amiType: 'WINDOWS_FULL_2022_x86_64',
      kubernetesVersion: '1.33',
    });
  });

  it('says where a floating alias points', async () => {
    expect(await describeImage('bottlerocket@latest -k 1.33 -r us-east-1')).toMatchObject({
      name: aws.image({ type: 'BOTTLEROCKET_x86_64' }).name,
      findings: [{ kind: 'alias-floats' }],
    });
  });

  it("does not take a stranger's image for the one that it is named after", async () => {
    const { id } = aws.addLookalike({}, { name: aws.image().name });
    const json = await describeImage(`${id} ${TWO}`);
    expect(json).toMatchObject({
      amiType: null,
      releaseVersion: null,
      findings: [{ kind: 'lookalike' }],
    });
    expect(json.amis).toEqual({ 'us-east-1': id });
  });

  it("names the release that a team's image was built on", async () => {
    const base = aws.image();
    const { id } = aws.addImage({ region: 'us-east-1', name: 'golden', sourceImageId: base.id });
    for (const text of [id, 'golden --owner self']) {
      expect((await describeImage(`${text} -r us-east-1`)).builtOn).toMatchObject({
        id: base.id,
        release: base.release,
      });
    }
  });

  it('tells an id that is nowhere from one that may be in a silent region', async () => {
    const { id } = aws.image({ region: 'eu-west-1' });
    expect((await aws.run(`describe ${id} -r us-east-1`)).text).toContain('add --all-regions');
    aws.fail('deny', { region: 'eu-west-1' });
    expect((await describeImage(`${id} ${TWO}`)).errors).toMatchObject([{ kind: 'access-denied' }]);
  });

  it.each([
    ['ami-123', 'not an AMI id'],
    ['golden', 'add --owner'],
  ])('refuses %s', async (text, words) => {
    expect((await aws.run(`describe ${text} -r us-east-1`)).text).toContain(words);
  });
});
