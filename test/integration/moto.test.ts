import { afterAll, describe, expect, it } from 'vitest';
import { eksAmi } from '../support/cli';
import { awsCli } from './support/aws-cli';
import { startMoto } from './support/moto';

const moto = await startMoto({ bundledImages: true });
afterAll(() => moto.stop());

// moto takes seconds to load a region's images.
const run = (args: string) => eksAmi(`${args} --timeout 300 -o json`, { env: moto.env });

/** What the AWS CLI says of the image that a parameter names. */
async function imageOf(parameter: string, region: string) {
  const cli = async (args: string) => (await awsCli(`${args} --region ${region}`, moto.env)).json;
  const id = (await cli(`ssm get-parameter --name ${parameter}`)).Parameter.Value;
  const [image] = (await cli(`ec2 describe-images --image-ids ${id}`)).Images;
  return { id, name: image.Name, ownerId: image.OwnerId, architecture: image.Architecture };
}

describe.each([
  ['Amazon Linux', '/aws/service/ami-amazon-linux-latest/al2023-ami-kernel-6.1-arm64'],
  ['ECS', '/aws/service/ecs/optimized-ami/amazon-linux-2023/recommended/image_id'],
])("moto's bundled %s parameter", (_, parameter) => {
  it('resolves as it does for the AWS CLI, in each region', async () => {
    const { code, json } = await run(`resolve -r eu-west-1,ap-east-1 --ssm-parameter ${parameter}`);
    expect(code).toBe(0);
    expect(json.images).toMatchObject({
      'ap-east-1': await imageOf(parameter, 'ap-east-1'),
      'eu-west-1': await imageOf(parameter, 'eu-west-1'),
    });
  });

  it('audits clean under its own name and owner', async () => {
    const image = await imageOf(parameter, 'eu-west-1');
    const { code, json } = await run(
      `audit -r eu-west-1 --ssm-parameter ${parameter} --name ${image.name} --owner ${image.ownerId}`,
    );
    expect(code).toBe(0);
    expect(json.results).toMatchObject([{ bySsm: image, byOwnerId: image }]);
  });

  it('shows that an owner id from one region finds nothing in an opt-in region', async () => {
    const { ownerId } = await imageOf(parameter, 'eu-west-1');
    const image = await imageOf(parameter, 'ap-east-1');
    const { code, json } = await run(
      `audit -r ap-east-1 --ssm-parameter ${parameter} --name ${image.name} --owner ${ownerId}`,
    );
    expect(code).toBe(2);
    expect(json.findings).toContainEqual(
      expect.objectContaining({
        kind: 'owner-id-empty',
        message: expect.stringContaining(image.ownerId),
      }),
    );
  });
});

describe('EKS images in moto', () => {
  it('are reported as not published where there are none', async () => {
    const { code, json } = await run('audit -r eu-west-1 -k 1.36');
    expect(code).toBe(2);
    expect(json.findings).toMatchObject([{ kind: 'not-published' }]);
  });

  it('give alias-missing for a publisher with no alias', async () => {
    const image = {
      id: 'ami-0123456789abcdef0',
      name: 'amazon-eks-node-al2023-x86_64-standard-1.33-v20260714',
      description:
        'EKS-optimized Kubernetes node based on Amazon Linux 2023, (k8s: 1.33.13, containerd: 2.*)',
      ownerId: '800184023465',
      createdAt: '2026-07-15T00:00:00.000Z',
    };
    const parameter =
      '/aws/service/eks/optimized-ami/1.33/amazon-linux-2023/x86_64/standard/recommended/image_id';
    await moto.addImage('ap-east-1', image);
    await moto.putParameter('ap-east-1', parameter, image.id);
    const { code, json } = await run('audit -r ap-east-1 -k 1.33');
    expect(code).toBe(2);
    expect(json.results).toMatchObject([
      { bySsm: { id: image.id }, byOwnerId: { id: image.id }, byOwnerAlias: null },
    ]);
    expect(json.findings).toContainEqual(
      expect.objectContaining({ kind: 'alias-missing', region: 'ap-east-1' }),
    );
  });
});
