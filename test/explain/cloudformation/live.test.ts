import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Service } from '../../fake-aws';
import { type Deployment, fakeCloudFormation } from '../../fake-aws/services/cloudformation';
import { useFakeAws } from '../../support/aws';
import { tempDir } from '../../support/cli';
import { FIXTURES, gapsOf, launchTemplate, NEW, OLD, PARAMETER, ref, template } from './support';

const launchTemplates: Service = {
  name: 'ec2',
  protocol: 'ec2',
  actions: {
    DescribeLaunchTemplateVersions: ({ input }) => ({
      launchTemplateVersionSet:
        input.LaunchTemplateId === 'lt-1'
          ? [{ versionNumber: 4, launchTemplateData: { imageId: OLD } }]
          : [],
    }),
  },
};
const cloudFormation = fakeCloudFormation();
const aws = await useFakeAws({ services: [cloudFormation.service, launchTemplates] });

function deploy(deployment: Partial<Deployment> = {}) {
  aws.putParameter(PARAMETER, OLD);
  cloudFormation.deploy(aws, { name: 'nodes', template: template(ref('Image')), ...deployment });
}

const move = () => aws.putParameter(PARAMETER, NEW);
const explain = (...args: string[]) =>
  aws.run(['explain', ...args, '--live', '-r', 'us-east-1', '-o', 'json']);

function saved(document: object): string {
  const path = join(tempDir(), 'template.json');
  writeFileSync(path, JSON.stringify(document));
  return path;
}

it('needs no file, and only reads', async () => {
  deploy();
  const before = await explain('--stack', 'nodes');
  move();
  const { code, json } = await explain('--stack', 'nodes');

  expect([before.code, before.json.verdict]).toEqual([0, 'no-change']);
  expect([code, json.verdict, json.source]).toEqual([2, 'nodes-roll', 'aws']);
  expect(json.groups).toMatchObject([
    { parameter: PARAMETER, resolvedValue: OLD, currentValue: NEW },
  ]);
  expect(aws.requests().filter(({ action }) => !/^(Describe|Get|List)/.test(action))).toEqual([]);
});

it('finds nested stacks over several pages, and reads a deployed template in YAML', async () => {
  const child = {
    Type: 'AWS::CloudFormation::Stack',
    Properties: { TemplateURL: 'https://bucket/child' },
  };
  const body = `Resources:\n  Queue: { Type: AWS::SQS::Queue }\n  Child: ${JSON.stringify(child)}`;
  const parent = { Resources: { Queue: { Type: 'AWS::SQS::Queue' }, Child: child } };
  deploy({ template: parent, body, nested: { Child: { template: template(ref('Image')) } } });
  move();
  aws.paging = { size: 1, emptyPages: true };

  const { json } = await explain('--stack', 'nodes');

  expect(json.impacts).toContainEqual(
    expect.objectContaining({ stack: 'nodes/Child', verdict: 'nodes-roll' }),
  );
});

it('judges an edit against the deployed template', async () => {
  deploy();
  const edited = template(OLD, {
    Launch: launchTemplate(ref('Image'), { InstanceType: 'm7i.large' }),
  });

  const { json } = await explain(saved(edited), '--stack', 'nodes');

  expect([json.verdict, json.causes[0].kind, json.gaps]).toEqual([
    'nodes-roll',
    'config-changed',
    [],
  ]);
});

it('reads what a dynamic reference gave from the launch template', async () => {
  deploy({ template: template(`{{resolve:ssm:${PARAMETER}}}`), physicalIds: { Launch: 'lt-1' } });
  const before = await explain('--stack', 'nodes');
  move();
  const { json } = await explain('--stack', 'nodes');

  expect([before.json.verdict, json.verdict]).toEqual(['no-change', 'nodes-roll']);
});

it('reads no private parameter that nodes do not use', async () => {
  const Database = {
    Type: 'AWS::RDS::DBInstance',
    Properties: { MasterUsername: '{{resolve:ssm:/db/user}}' },
  };
  deploy({ template: template(ref('Image'), { Database }) });

  await explain('--stack', 'nodes');

  expect(aws.requests({ action: 'GetParameters' }).flatMap(({ input }) => input.Names)).toEqual([
    PARAMETER,
  ]);
});

it('does not pass a stack in the middle of an update', async () => {
  deploy({ status: 'UPDATE_IN_PROGRESS' });

  expect((await explain('--stack', 'nodes')).json.verdict).toBe('unknown');
});

it('does not pass an assembly whose stack is not there', async () => {
  const { code, json } = await explain(join(FIXTURES, '07-cdk-nodegroup-default/cdk.out'));

  expect([code, json.verdict]).toEqual([2, 'unknown']);
  expect(gapsOf(json)).toBe('There is no stack Platform in us-west-2 for these credentials.');
});

it('fails for a named stack that is not there', async () => {
  const { code, json } = await explain('--stack', 'nodes');

  expect([code, json.errors[0].kind]).toEqual([1, 'not-found']);
});

it('asks for the name of a plain template', async () => {
  const { code, json } = await explain(saved(template(OLD)));

  expect([code, json.errors[0].nextStep]).toEqual([1, expect.stringContaining('--stack')]);
});

it.each([
  ['deny', 'GetTemplate', 'access-denied'],
  ['deny', 'GetParameters', 'access-denied'],
  ['empty', 'DescribeStacks', 'aws-error'],
] as const)('fails on %s from %s', async (fault, action, kind) => {
  deploy();
  aws.fail(fault, { action });

  const { code, json } = await explain(saved(template(ref('Image'))), '--stack', 'nodes');

  expect([code, json.errors[0].kind]).toEqual([1, kind]);
  expect(JSON.stringify(json)).toContain('Fix the AWS error');
  expect(JSON.stringify(json)).not.toMatch(/add --live/i);
});
