import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fakeCloudFormation } from '../../fake-aws/services/cloudformation';
import { useFakeAws } from '../../support/aws';
import { ROOT } from '../../support/cli';
import { cdkDiff, readJson, synth } from './support';

// The files in fixtures/cloudformation/cdk-diff are these tests' snapshots. `vitest -u` writes them.
const FIXTURES = join(ROOT, 'fixtures/cloudformation/cdk-diff');
const [OLD, NEW] = ['ami-0c33a1a1a1a1a1a01', 'ami-0e3aa224a70223ae0'];
const TEMPLATES = { '@aws-cdk/aws-autoscaling:generateLaunchTemplateInsteadOfLaunchConfig': true };

const cloudFormation = fakeCloudFormation();
const aws = await useFakeAws({ services: [cloudFormation.service] });

const MOVED_IMAGE = {
  Action: 'Modify',
  LogicalResourceId: 'WorkersLaunchTemplate69D9C8E6',
  ResourceType: 'AWS::EC2::LaunchTemplate',
  Replacement: 'False',
  Scope: ['Properties'],
  Details: [
    {
      Evaluation: 'Static',
      ChangeSource: 'DirectModification',
      Target: {
        Attribute: 'Properties',
        Name: 'LaunchTemplateData',
        RequiresRecreation: 'Never',
        Path: '/Properties/LaunchTemplateData/ImageId',
        BeforeValue: OLD,
        AfterValue: NEW,
        AttributeChangeType: 'Modify',
      },
    },
  ],
  BeforeContext: JSON.stringify({ Properties: { LaunchTemplateData: { ImageId: OLD } } }),
  AfterContext: JSON.stringify({ Properties: { LaunchTemplateData: { ImageId: NEW } } }),
};

const pinned = { image: OLD };

it.each([
  { name: 'moved-template-mode' },
  { name: 'moved-change-set', flags: [], changes: [MOVED_IMAGE] },
  { name: 'moved-change-set-refused', flags: [] },
  { name: 'pinned-now', next: pinned },
  { name: 'new-pin', deployed: pinned, next: { image: NEW }, context: {} },
  { name: 'new-pin-in-map', deployed: { ...pinned, anyRegion: true }, next: { image: NEW } },
  { name: 'harmless', deployed: pinned, next: { queue: true, maxCapacity: 9 } },
  { name: 'cluster-renamed', deployed: pinned, next: { clusterName: 'other' } },
  { name: 'group-renamed', deployed: pinned, next: { groupId: 'Nodes' } },
])('the CDK CLI prints the fixture $name', async (scenario) => {
  const {
    name,
    deployed,
    next,
    changes,
    flags = ['--method=template'],
    context = TEMPLATES,
  } = scenario;
  const before = await synth(aws, { small: true, ...deployed }, context);
  const after = next ? await synth(aws, { small: true, ...deployed, ...next }, context) : before;
  aws.putParameter(aws.parameterName(), OLD);
  cloudFormation.deploy(aws, {
    name: 'Platform',
    template: readJson(before, 'Platform.template.json'),
  });
  aws.putParameter(aws.parameterName(), NEW);
  if (changes) cloudFormation.listChanges(changes);

  const printed = await cdkDiff(aws, after, ...flags);

  const template = `${JSON.stringify(readJson(after, 'Platform.template.json'))}\n`;
  await expect(printed).toMatchFileSnapshot(join(FIXTURES, name, 'diff.txt'));
  await expect(template).toMatchFileSnapshot(join(FIXTURES, name, 'template.json'));
});
