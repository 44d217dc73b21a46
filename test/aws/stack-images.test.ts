import { expect, it } from 'vitest';
import { NEW, OLD, PARAMETER, template } from '../explain/cloudformation/support';
import type { Service } from '../fake-aws';
import { AwsError } from '../fake-aws/http/service';
import { EPOCH, fakeCloudFormation } from '../fake-aws/services/cloudformation';
import { useFakeAws } from '../support/aws';

const version = (imageId: string, secondsAfterDeploy: number): object => ({
  versionNumber: 4,
  createTime: new Date(EPOCH.getTime() + secondsAfterDeploy * 1000),
  launchTemplateData: { imageId },
});
const LATEST: Record<string, object> = {
  'lt-deployed': version(OLD, -2),
  'lt-edited': version(NEW, 3600),
};
const launchTemplates: Service = {
  name: 'ec2',
  protocol: 'ec2',
  actions: {
    DescribeLaunchTemplateVersions: (call) => {
      const latest = LATEST[call.input.LaunchTemplateId];
      if (!latest) throw new AwsError('InvalidLaunchTemplateId.NotFound', 'It does not exist.');
      const { items, nextToken } = call.page([latest], call.input.NextToken);
      return { launchTemplateVersionSet: items, nextToken };
    },
  },
};
const cloudFormation = fakeCloudFormation();
const aws = await useFakeAws({ services: [cloudFormation.service, launchTemplates] });

it.each([
  ['that the stack wrote', 'lt-deployed', 'nodes-roll'],
  ['with a later version from outside the stack', 'lt-edited', 'unknown'],
  ['that was deleted', 'lt-deleted', 'unknown'],
])('judges a moved dynamic reference by a launch template %s', async (_, Launch, verdict) => {
  aws.paging = { emptyPages: true };
  aws.putParameter(PARAMETER, NEW);
  cloudFormation.deploy(aws, {
    name: 'nodes',
    template: template(`{{resolve:ssm:${PARAMETER}}}`),
    physicalIds: { Launch },
  });
  const { code, json } = await aws.run('explain --stack nodes --live -r us-east-1 -o json');
  expect([code, json.verdict]).toEqual([2, verdict]);
});
