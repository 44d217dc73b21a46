import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACCOUNT, type FakeAws } from '../../fake-aws';
import type { Deployment } from '../../fake-aws/services/cloudformation';
import { run, tempDir } from '../../support/cli';
import { tool } from '../support/tools';

const APP = join(import.meta.dirname, 'app.cjs');

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Synthesizes app.cjs with aws-cdk-lib, and gives the assembly's folder. */
export async function synth(aws: FakeAws, options: object, context: object = {}): Promise<string> {
  const folder = join(tempDir(), 'cdk.out');
  const imageParameter = aws.parameterName();
  const releaseParameter = imageParameter.replace(/image_id$/, 'release_version');
  const result = await run(process.execPath, [APP], {
    env: {
      NODE_PATH: tool('cdk-modules'),
      CDK_OUTDIR: folder,
      CDK_CONTEXT_JSON: JSON.stringify({ 'aws:cdk:enable-path-metadata': true, ...context }),
      OPTIONS: JSON.stringify({ account: ACCOUNT, imageParameter, releaseParameter, ...options }),
    },
  });
  if (result.code !== 0) throw new Error(result.stderr);
  return folder;
}

/** The assembly's stack with its nested stacks, ready to deploy to the fake. */
export function deploymentOf(folder: string): Deployment {
  const template = readJson(folder, 'Platform.template.json');
  const { files } = readJson(folder, 'Platform.assets.json');
  const nested = Object.entries<{ Type: string }>(template.Resources)
    .filter(([, { Type }]) => Type === 'AWS::CloudFormation::Stack')
    .map(([id, resource]) => {
      const [, hash] = /([0-9a-f]{64})\.json/.exec(JSON.stringify(resource)) ?? [];
      return [id, { template: readJson(folder, files[hash].source.path) }];
    });
  return { name: 'Platform', template, nested: Object.fromEntries(nested) };
}

/** What the CDK CLI prints for `cdk diff`, with both of its streams in order. */
export async function cdkDiff(aws: FakeAws, folder: string, ...flags: string[]): Promise<string> {
  const words = [tool('cdk'), 'diff', '--app', folder, '--no-notices', '--no-color', ...flags];
  const env = {
    ...aws.env,
    AWS_REGION: 'us-east-1',
    CDK_DISABLE_CLI_TELEMETRY: 'true',
    CDK_DISABLE_VERSION_CHECK: 'true',
    // Node's warnings hold a process id, which would change the fixtures at each run.
    NODE_NO_WARNINGS: '1',
  };
  const result = await run('sh', ['-c', '"$@" 2>&1', 'sh', ...words], { env, cwd: tempDir() });
  if (result.code !== 0) throw new Error(result.stdout);
  return result.stdout;
}
