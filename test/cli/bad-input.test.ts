import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';

const aws = await useFakeAws();

describe('bad input fails before AWS is asked, with the cause and the next step', () => {
  it.each([
    ['resolve -r eu-wset-1', 'Did you mean eu-west-1?'],
    ['resolve -r us-east1', 'Did you mean us-east-1?'],
    ['resolve -r us-east-1a', 'Did you mean us-east-1?'],
    ['resolve -r us-east-1 -t AL2023_x86_STANDARD', 'Did you mean AL2023_x86_64_STANDARD?'],
    ['resolve --regoin eu-west-1', 'Did you mean --region?'],
    ['resolve -r us-east-1 -o tfvar', 'Did you mean'],
    ['audti', 'Did you mean audit?'],
    ['audit -r us-east-1 --allow alias-mising', 'Did you mean alias-missing?'],
    ['resolve -r us-east-1 -k 1.3', 'Did you mean 1.30?'],
    [
      'resolve -r us-east-1 -k 1.33 -t AL2_x86_64',
      'AL2 ended at Kubernetes 1.32: it has no image for 1.33. Use its replacement: -t AL2023_x86_64_STANDARD.',
    ],
    ['audit -r us-east-1 -k 1.33 -t AL2_ARM_64', 'AL2023_ARM_64_STANDARD'],
    ['resolve -r us-east-1 --name team-*', "could be a stranger's"],
    ['audit -r us-east-1 --name team-*', '--name needs --owner'],
    ['audit -r us-east-1 --owner 99720109477', 'it is 099720109477'],
    ['resolve -r us-east-1 -o id', 'needs a Kubernetes version'],
    ['resolve -r us-east-1 --min-age 7', 'Give hours, days or weeks'],
    ['resolve -r us-east-1 -k 1.34 --release 1.33.4-20260625', 'is for Kubernetes 1.33, not 1.34'],
    [
      'resolve -r us-east-1 -t AL2023_x86_64_STANDARD --release v1.46.0',
      'not a release of Amazon Linux 2023',
    ],
    ['resolve -r us-east-1 -k 1.33 -o tfvars --as GPU-Nodes', 'such as gpu_nodes'],
    ['resolve -r us-east-1 --timeout soon', 'Give seconds'],
    ['resolve -r us-east-1 --exclude-region us-east-1', 'leaves no region'],
    ['resolve', 'No region was given'],
  ])('%s', async (args, words) => {
    const { code, stdout, stderr, text } = await aws.run(args);
    expect(text).toContain(words);
    expect([code, stdout, aws.requests().length]).toEqual([1, '', 0]);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  it('refuses an empty value, as from an unset variable', async () => {
    for (const flag of ['-r', '-k', '-t', '--release']) {
      const { code } = await aws.run(['resolve', flag, ''], { env: { AWS_REGION: 'us-east-1' } });
      expect([flag, code]).toEqual([flag, 1]);
    }
  });

  it('prints the envelope with -o json', async () => {
    expect((await aws.run('audit --nope -o json')).json).toMatchObject({
      schemaVersion: 1,
      command: 'audit',
      findings: [],
      skipped: [],
      errors: [{ kind: 'usage', region: null }],
    });
  });
});

it.each([
  ['1.30', '1.30'],
  ['v1.33', '1.33'],
  ['1.33.4', '1.33'],
  ['v1.33.4-eks-1a2b3c', '1.33'],
])('reads -k %s as %s', async (typed, version) => {
  expect((await aws.run(`resolve -r us-east-1 -k ${typed} -o json`)).json.kubernetesVersion).toBe(
    version,
  );
});
