import { describe, expect, it } from 'vitest';
import { COMMERCIAL_REGIONS } from '../fake-aws';
import { useFakeAws } from '../support/aws';
import { BIN, run } from '../support/cli';
import { workspace } from './support/terraform';
import { tool } from './support/tools';

const aws = await useFakeAws();

const RESOLVE = 'resolve --all-regions -k 1.33';

const FILES = {
  'main.tf': `
    variable "eks_amis" {
      type = map(object({
        id                 = string
        name               = string
        release_version    = string
        ami_type           = string
        kubernetes_version = string
      }))
    }
    output "amis" { value = var.eks_amis }
  `,
};

function expected(kubernetes = '1.33') {
  const entries = COMMERCIAL_REGIONS.map((region) => {
    const { id, name, releaseVersion: release_version } = aws.image({ region, kubernetes });
    return [
      region,
      {
        id,
        name,
        release_version,
        ami_type: 'AL2023_x86_64_STANDARD',
        kubernetes_version: kubernetes,
      },
    ];
  });
  return Object.fromEntries(entries);
}

describe.each(['terraform', 'tofu'] as const)('%s plan', (program) => {
  async function setUp() {
    const tf = await workspace(FILES, { program, env: aws.env });
    const env = { ...tf.env, NODE: process.execPath, BIN };
    const shell = (script: string) =>
      run(tool('bash'), ['-c', `eks-ami() { "$NODE" "$BIN" "$@"; }; ${script}`], {
        cwd: tf.dir,
        env,
      });
    async function planned(script: string) {
      expect(await shell(script)).toMatchObject({ code: 0 });
      return (await tf.must('show -json tfplan')).json.planned_values.outputs.amis.value;
    }
    return { shell, planned };
  }

  const plan = `${program} plan -out=tfplan`;
  const fromVariable = `TF_VAR_eks_amis=$(eks-ami ${RESOLVE} -o tf-var) ${plan}`;
  const fromPipe = `eks-ami ${RESOLVE} -o tfvars | ${plan} -var-file=/dev/stdin`;

  it('takes JSON from amis.auto.tfvars.json', async () => {
    const { planned } = await setUp();
    const script = `eks-ami ${RESOLVE} -o tfvars-json --out-file amis.auto.tfvars.json && ${plan}`;
    expect(await planned(script)).toEqual(expected());
  });

  it('takes JSON from TF_VAR_eks_amis', async () => {
    const { planned } = await setUp();
    expect(await planned(fromVariable)).toEqual(expected());
  });

  it('takes tfvars through a pipe', async () => {
    const { planned } = await setUp();
    expect(await planned(fromPipe)).toEqual(expected());
  });

  it('gets 1.30 as 1.30', async () => {
    const { planned } = await setUp();
    expect(await planned(fromPipe.replace('1.33', '1.30'))).toEqual(expected('1.30'));
  });

  it.each([
    ['variable', fromVariable],
    ['pipe', fromPipe],
  ])(
    'fails when a region is denied, rather than take a partial map from the %s',
    async (_, script) => {
      aws.fail('deny', { region: 'eu-west-3' });
      const { shell } = await setUp();
      const { code, text } = await shell(script);
      expect(code).toBe(1);
      expect(text).toContain('--exclude-region eu-west-3');
    },
  );
});
