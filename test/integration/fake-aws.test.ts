import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { awsCli } from './support/aws-cli';

const aws = await useFakeAws();
const cli = (args: string) => awsCli(args, { ...aws.env, AWS_MAX_ATTEMPTS: '1' });

const FILTER = '--filters Name=name,Values=amazon-eks-node-al2023-x86_64-standard-1.33-v*';

describe('the AWS CLI against the fake endpoint', () => {
  it('reads an image', async () => {
    const image = aws.image();
    const { json } = await cli(`ec2 describe-images --image-ids ${image.id}`);
    expect(json.Images).toMatchObject([
      {
        Name: image.name,
        ImageLocation: `amazon/${image.name}`,
        OwnerId: '602401143452',
        ImageOwnerAlias: 'amazon',
        CreationDate: image.createdAt.toISOString(),
        DeprecationTime: image.deprecatesAt?.toISOString(),
        Public: true,
        State: 'available',
        BlockDeviceMappings: [{ DeviceName: '/dev/xvda', Ebs: { VolumeSize: 20 } }],
      },
    ]);
  });

  it('finds a publisher with no alias by owner id only', async () => {
    aws.removeAlias('ap-east-1');
    const search = (owner: string) =>
      cli(`ec2 describe-images --region ap-east-1 --owners ${owner} ${FILTER}`);
    expect((await search('amazon')).json.Images).toEqual([]);
    expect((await search('800184023465')).json.Images).toHaveLength(aws.images().length);
  });

  it('follows short and empty pages', async () => {
    aws.paging = { size: 25, emptyPages: true };
    const { json } = await cli(`ec2 describe-images --owners amazon ${FILTER}`);
    expect(json.Images).toHaveLength(aws.images().length);
    expect(aws.log).toHaveLength(6);
  });

  it('lists the regions with their status', async () => {
    aws.disableRegion('me-south-1');
    const { json } = await cli('ec2 describe-regions --all-regions');
    expect(json.Regions).toHaveLength(34);
    expect(json.Regions).toContainEqual(
      expect.objectContaining({ RegionName: 'me-south-1', OptInStatus: 'not-opted-in' }),
    );
  });

  it('reads the Allowed AMIs setting', async () => {
    aws.allowImages({ state: 'audit-mode', providers: ['amazon'] });
    const { json } = await cli('ec2 get-allowed-images-settings');
    expect(json).toMatchObject({
      State: 'audit-mode',
      ImageCriteria: [{ ImageProviders: ['amazon'] }],
    });
  });

  it('reads parameters', async () => {
    const name = aws.parameterName();
    const { json } = await cli(`ssm get-parameters --names ${name} /absent`);
    expect(json).toMatchObject({
      Parameters: [{ Value: aws.image().id, ARN: `arn:aws:ssm:us-east-1::parameter${name}` }],
      InvalidParameters: ['/absent'],
    });
  });

  it('assumes a role', async () => {
    const { json } = await cli(
      'sts assume-role --role-arn arn:aws:iam::222233334444:role/reader --role-session-name test',
    );
    expect(json.AssumedRoleUser.Arn).toBe('arn:aws:sts::222233334444:assumed-role/reader/test');
  });

  it.each([
    ['scp-deny', 'ec2 describe-regions', /\(UnauthorizedOperation\).*service control policy/],
    ['throttle', 'ssm get-parameter --name /a', /\(ThrottlingException\)/],
    ['expired-credentials', 'sts get-caller-identity', /\(ExpiredToken\)/],
  ] as const)('understands the fault %s', async (kind, command, message) => {
    aws.fail(kind);
    const { code, text } = await cli(command);
    expect(code).toBe(254);
    expect(text).toMatch(message);
  });
});
