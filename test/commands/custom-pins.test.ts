import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { kinds, project } from '../support/project';

const aws = await useFakeAws();
const [US, EU] = ['us-east-1', 'eu-west-1'];
const PARAMETER = '/team/eks/image_id';

/** Builds the team's image, copies it to the regions, and points the parameter at each copy. */
function build(name: string, ageDays: number, regions = [US, EU]) {
  const copies = regions.map((region) => {
    const { id } = aws.addImage({ region, name, ageDays });
    aws.putParameter(PARAMETER, id, { regions: [region] });
    return [region, id];
  });
  return Object.fromEntries(copies);
}

describe.each([
  ['a parameter', `--ssm-parameter ${PARAMETER}`],
  ['a name and an owner', '--name team-eks-* --owner self'],
])('a pin by %s', (_, source) => {
  async function pinned(flags = `-r ${US},${EU}`) {
    const here = project(aws);
    const first = build('team-eks-1', 30);
    await here.must(`pin ${source} ${flags}`);
    const ids = (name = 'eks') =>
      Object.fromEntries(
        Object.entries<{ id: string }>(here.lock().pins[name].images).map(([region, { id }]) => [
          region,
          id,
        ]),
      );
    return { ...here, first, ids };
  }

  it('holds until a new image is old enough, then moves', async () => {
    const here = await pinned(`-r ${US},${EU} --min-age 7d`);
    expect([here.ids(), here.lock().pins.eks.release]).toEqual([here.first, null]);
    expect(kinds(await here.json('check'))).toEqual([]);
    const second = build('team-eks-2', 2);
    expect(kinds(await here.json('update'))).toEqual(['update-pending']);
    expect(here.ids()).toEqual(here.first);
    expect((await here.json('update --min-age 1d')).json.pins).toMatchObject([
      { from: 'team-eks-1', to: 'team-eks-2', changed: true },
    ]);
    expect(here.ids()).toEqual(second);
  });

  it('goes back only with --to and the name of an image', async () => {
    const here = await pinned();
    const older = build('team-eks-0', 60);
    await here.must('update');
    expect(here.ids()).toEqual(here.first);
    expect((await here.run('update --to team-eks-7')).code).toBe(1);
    expect(kinds(await here.json('update --to team-eks-0'))).toEqual(['moved-back']);
    expect(here.ids()).toEqual(older);
  });

  it('is gone when its image is, and names the last good image', async () => {
    const here = await pinned();
    build('team-eks-2', 2);
    aws.withdraw(here.first[EU]);
    const result = await here.json('check');
    expect([kinds(result), result.json.pins[0].lastGood]).toEqual([
      [`pin-gone ${EU}`, 'update-available'],
      'team-eks-2',
    ]);
  });

  it('is altered by the id of another image', async () => {
    const here = await pinned();
    const { id } = aws.addImage({ region: EU, name: 'other', ageDays: 30 });
    here.edit((lock) => Object.assign(lock.pins.eks.images[EU], { id }));
    expect(kinds(await here.json('check'))[0]).toBe(`pin-altered ${EU}`);
  });

  it('adds a region with a copy of its own image, or else with what that region has', async () => {
    const here = await pinned(`-r ${US}`);
    const second = build('team-eks-2', 2, [US, EU, 'us-west-2']);
    await here.must(`pin -r ${EU},us-west-2`);
    expect(here.ids()).toEqual({ ...here.first, 'us-west-2': second['us-west-2'] });
  });

  it("gives a follower the leader's image, in other regions too", async () => {
    const here = await pinned(`-r ${US}`);
    await here.must(`pin prod --follow eks -r ${EU}`);
    const second = build('team-eks-2', 9);
    await here.must('update');
    build('team-eks-3', 1);
    await here.must('update prod');
    expect(here.ids('prod')).toEqual({ [EU]: second[EU] });
  });

  it('has no Kubernetes version to change', async () => {
    expect((await (await pinned()).run('update -k 1.34')).text).toContain('no Kubernetes version');
  });
});

it('calls a parameter that names an older image a rollback', async () => {
  const here = project(aws);
  build('team-eks-2', 5);
  await here.must(`pin --ssm-parameter ${PARAMETER} -r ${EU}`);
  build('team-eks-1', 30);
  const result = await here.json('check');
  expect([kinds(result), result.json.pins[0].lastGood]).toEqual([
    [`pin-rolled-back ${EU}`],
    'team-eks-1',
  ]);
});

it("never moves to a stranger's image that fits the pattern", async () => {
  const here = project(aws);
  build('team-eks-1', 30);
  await here.must(`pin --name team-eks-* --owner self -r ${EU}`);
  const before = here.text();
  aws.addImage({ region: EU, name: 'team-eks-9', ownerId: '999988887777', public: true });
  await here.must('update');
  expect((await here.run('update --to team-eks-9')).code).toBe(1);
  expect(here.text()).toBe(before);
});
