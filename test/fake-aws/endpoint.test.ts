import { EKS } from '@aws-sdk/client-eks';
import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { clients } from './clients';
import { RateLimits } from './http/rate-limits';

const aws = await useFakeAws();
const { ec2, ssm, sts } = clients(aws);

async function codes() {
  const calls = [
    ec2.describeRegions({}),
    ssm.getParameters({ Names: ['/a'] }),
    sts.getCallerIdentity({}),
  ];
  return Promise.all(
    calls.map((call) =>
      call.then(
        () => 'ok',
        (error) => error.name,
      ),
    ),
  );
}

describe('faults', () => {
  it.each([
    ['deny', ['UnauthorizedOperation', 'AccessDeniedException', 'AccessDenied']],
    ['throttle', ['RequestLimitExceeded', 'ThrottlingException', 'Throttling']],
    ['bad-credentials', ['AuthFailure', 'UnrecognizedClientException', 'InvalidClientTokenId']],
    ['expired-credentials', ['RequestExpired', 'ExpiredTokenException', 'ExpiredToken']],
  ] as const)("%s has each protocol's own code", async (kind, expected) => {
    aws.fail(kind);
    expect(await codes()).toEqual(expected);
  });

  it('apply only where and as often as they are told', async () => {
    aws.fail('deny', { service: 'ssm', times: 1 });
    aws.fail('deny', { region: 'eu-west-1' });
    expect(await codes()).toEqual(['ok', 'AccessDeniedException', 'ok']);
    expect(await codes()).toEqual(['ok', 'ok', 'ok']);
  });

  it('leave a hanging request open', async () => {
    aws.fail('hang');
    const abort = new AbortController();
    const call = ec2.describeRegions({}, { abortSignal: abort.signal });
    await expect
      .poll(() => aws.log, { timeout: 30_000 })
      .toMatchObject([{ outcome: 'hang', endedAt: Infinity }]);
    abort.abort();
    await expect(call).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('make a region that is not enabled look like bad credentials', async () => {
    aws.disableRegion('af-south-1');
    await expect(clients(aws, 'af-south-1').ec2.describeRegions({})).rejects.toMatchObject({
      name: 'AuthFailure',
    });
  });
});

describe('rate limits', () => {
  const caller = { account: '1', region: 'us-east-1' };
  const admitted = (limits: RateLimits, service: string, action: string, at: number) =>
    Array.from({ length: 200 }).filter(() => limits.admits({ ...caller, service, action }, at))
      .length;

  it('give each EC2 action 100 tokens, and 20 more a second', () => {
    const limits = new RateLimits();
    expect(admitted(limits, 'ec2', 'DescribeImages', 0)).toBe(100);
    expect(admitted(limits, 'ec2', 'DescribeImages', 1000)).toBe(20);
    expect(admitted(limits, 'ec2', 'DescribeRegions', 1000)).toBe(100);
  });

  it("share 40 tokens among SSM's actions", () => {
    const limits = new RateLimits();
    expect(admitted(limits, 'ssm', 'GetParameter', 0)).toBe(40);
    expect(admitted(limits, 'ssm', 'GetParameters', 0)).toBe(0);
  });
});

describe('STS', () => {
  const role = { RoleArn: 'arn:aws:iam::222233334444:role/reader', RoleSessionName: 'test' };

  it("issues keys for the role's account, which need their session token", async () => {
    const { AccessKeyId = '', SessionToken } = (await sts.assumeRole(role)).Credentials ?? {};
    const identity = (sessionToken?: string) =>
      clients(aws, 'us-east-1', {
        accessKeyId: AccessKeyId,
        secretAccessKey: 'x',
        sessionToken,
      }).sts.getCallerIdentity({});
    expect((await identity(SessionToken)).Arn).toBe(
      'arn:aws:sts::222233334444:assumed-role/reader/test',
    );
    await expect(identity()).rejects.toMatchObject({ name: 'InvalidClientTokenId' });
  });

  it('demands the MFA code of a role that has one', async () => {
    aws.addRole(role.RoleArn, { mfa: { serial: 'device-one', code: '123456' } });
    const assume = (TokenCode: string) =>
      sts.assumeRole({ ...role, SerialNumber: 'device-one', TokenCode });
    await expect(assume('000000')).rejects.toMatchObject({ name: 'AccessDenied' });
    expect((await assume('123456')).Credentials).toBeDefined();
  });
});

it('counts requests in sequence, not those in parallel', async () => {
  aws.latencyMs = 500;
  await codes();
  await codes();
  expect(aws.log).toHaveLength(6);
  expect(aws.roundTrips()).toBe(2);
});

it('serves an added service under the same faults', async () => {
  aws.use({
    name: 'eks',
    protocol: 'rest-json',
    routes: { 'GET /clusters/{name}': 'DescribeCluster' },
    actions: {
      DescribeCluster: ({ input }) => ({ cluster: { name: input.name, createdAt: aws.now } }),
    },
  });
  const credentials = { accessKeyId: 'testing', secretAccessKey: 'testing' };
  const eks = new EKS({ endpoint: aws.url, region: 'us-east-1', credentials });
  expect((await eks.describeCluster({ name: 'prod' })).cluster).toEqual({
    name: 'prod',
    createdAt: aws.now,
  });
  aws.fail('deny', { action: 'DescribeCluster' });
  await expect(eks.describeCluster({ name: 'prod' })).rejects.toMatchObject({
    name: 'AccessDeniedException',
  });
});
