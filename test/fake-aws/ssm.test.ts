import { expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { clients } from './clients';

const aws = await useFakeAws();
const { ssm } = clients(aws);

const AL2023 = '/aws/service/eks/optimized-ami/1.33/amazon-linux-2023/x86_64/standard';
const BOTTLEROCKET = '/aws/service/bottlerocket/aws-k8s-1.33-nvidia/arm64';
const WINDOWS =
  '/aws/service/ami-windows-latest/Windows_Server-2022-English-Full-EKS_Optimized-1.33';
const UBUNTU = '/aws/service/canonical/ubuntu/eks-pro/noble/1.33/stable';

const value = async (Name: string) => (await ssm.getParameter({ Name })).Parameter?.Value;

it.each([
  ['AL2023_x86_64_STANDARD', `${AL2023}/recommended/image_id`],
  ['BOTTLEROCKET_ARM_64_NVIDIA', `${BOTTLEROCKET}/latest/image_id`],
  ['WINDOWS_FULL_2022_x86_64', `${WINDOWS}/image_id`],
  ['UBUNTU_PRO_2404_ARM_64', `${UBUNTU}/current/arm64/hvm/ebs-gp3/ami-id`],
])('recommends the newest %s image', async (type, name) => {
  expect(await value(name)).toBe(aws.images({ type })[0]?.id);
});

it('has a parameter for each past release', async () => {
  const past = (type: string) => aws.image({ type, release: aws.release(2, { type }) });
  const linux = past('AL2023_x86_64_STANDARD');
  const bottlerocket = past('BOTTLEROCKET_ARM_64_NVIDIA');
  const ubuntu = past('UBUNTU_PRO_2404_ARM_64');
  expect(await value(`${AL2023}/${linux.name}/image_id`)).toBe(linux.id);
  expect(await value(`${BOTTLEROCKET}/${bottlerocket.releaseVersion}/image_id`)).toBe(
    bottlerocket.id,
  );
  expect(await value(`${UBUNTU}/${ubuntu.release}/arm64/hvm/ebs-gp3/ami-id`)).toBe(ubuntu.id);
});

it('moves only when a release is recommended, and can move back', async () => {
  const [newest, previous] = aws.images();
  aws.publish({ recommend: false });
  expect(await value(`${AL2023}/recommended/image_id`)).toBe(newest?.id);
  aws.recommend(aws.release(2));
  expect(await value(`${AL2023}/recommended/release_version`)).toBe(previous?.releaseVersion);
});

it('sorts what it finds, and lists the rest as invalid', async () => {
  aws.putParameter('/b', '2');
  aws.putParameter('/a', '1');
  const { Parameters, InvalidParameters } = await ssm.getParameters({ Names: ['/b', '/c', '/a'] });
  expect(Parameters?.map(({ Name }) => Name)).toEqual(['/a', '/b']);
  expect(InvalidParameters).toEqual(['/c']);
});

it('refuses an eleventh name', async () => {
  const Names = Array.from({ length: 11 }, (_, index) => `/name-${index}`);
  await expect(ssm.getParameters({ Names })).rejects.toMatchObject({ name: 'ValidationException' });
});

it('fails the whole call for a namespace that the region lacks', async () => {
  aws.removeParameter('/aws/service/bottlerocket');
  const Names = [`${AL2023}/recommended/image_id`, `${BOTTLEROCKET}/latest/image_id`];
  await expect(ssm.getParameters({ Names })).rejects.toMatchObject({
    name: 'AccessDeniedException',
    message: expect.stringMatching(/aws\/service\/bottlerocket is not a valid namespace$/),
  });
});

it('takes a version, a label or an ARN', async () => {
  aws.putParameter('/team/ami', 'first', { labels: ['prod'] });
  aws.putParameter('/team/ami', 'second');
  expect(await value('/team/ami:1')).toBe('first');
  expect(await value('/team/ami:prod')).toBe('first');
  expect(await value('arn:aws:ssm:us-east-1:111122223333:parameter/team/ami')).toBe('second');
  await expect(value('/team/ami:3')).rejects.toMatchObject({ name: 'ParameterNotFound' });
});

it("keeps one account's parameters from another", async () => {
  aws.putParameter('/team/ami', 'theirs', { account: '222233334444' });
  await expect(value('/team/ami')).rejects.toMatchObject({ name: 'ParameterNotFound' });
});
