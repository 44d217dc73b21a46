import { AwsError, type Call, type Service } from '../http/service';
import { ec2Filter, type Fields } from '../services/filters';
import { DAY } from '../world/calendar';
import { instanceItem } from './instance-item';
import { type InstanceRecord, type Resources, type TemplateRecord, USER_DATA } from './resources';

const FIELDS: Fields<InstanceRecord> = {
  fields: { 'instance-id': ({ id }) => id, 'instance-state-name': ({ state }) => state },
  tags: ({ tags }) => tags,
};

function instancesPage(
  call: Call,
  instances: readonly InstanceRecord[],
): { items: InstanceRecord[]; nextToken?: string } {
  const { MaxResults = 1000, NextToken } = call.input;
  if (Number(MaxResults) < 5 || Number(MaxResults) > 1000)
    throw new AwsError('InvalidParameterValue', 'maxResults must be 5 to 1000.');
  return call.page(instances.filter(ec2Filter(call.input, FIELDS)), NextToken, MaxResults);
}

function templateOf({ input }: Call, { templates }: Resources): TemplateRecord {
  const { LaunchTemplateId: id, LaunchTemplateName: name } = input;
  if (id && name)
    throw new AwsError('InvalidParameterCombination', 'Give the id or the name, not both.');
  const template = templates.find((each) => (id ? each.id === id : each.name === name));
  if (template && (!template.managed || input.IncludeManagedResources === 'true')) return template;
  throw new AwsError(
    id ? 'InvalidLaunchTemplateId.NotFound' : 'InvalidLaunchTemplateName.NotFoundException',
    'The specified launch template does not exist.',
  );
}

function versionItem(template: TemplateRecord, version: string): object {
  const { id, name, images, defaultVersion } = template;
  const versionNumber =
    { $Latest: images.length, $Default: defaultVersion }[version] ?? Number(version);
  if (versionNumber > images.length) {
    throw new AwsError(
      'InvalidLaunchTemplateId.VersionNotFound',
      `Could not find launch template version ${version}.`,
    );
  }
  return {
    launchTemplateId: id,
    launchTemplateName: name,
    versionNumber,
    defaultVersion: versionNumber === defaultVersion,
    launchTemplateData: { imageId: images[versionNumber - 1], userData: USER_DATA },
  };
}

/** EC2 tells of an instance's image even once that is withdrawn. */
function metadataItem({ world, region }: Call, { id, imageId }: InstanceRecord): object {
  const image = world.catalogue.byId(region, imageId);
  const imageMetadata = {
    imageId,
    name: image?.name,
    imageOwnerId: image?.ownerId,
    imageOwnerAlias: image?.ownerAlias ?? image?.ownerId,
    creationDate: image?.createdAt,
  };
  return { instanceId: id, imageMetadata };
}

export function ec2Instances(resourcesOf: (call: Call) => Resources): Service {
  return {
    name: 'ec2',
    protocol: 'ec2',
    actions: {
      DescribeInstances: (call) => {
        const { account, input, world } = call;
        const visible = resourcesOf(call).instances.filter(
          ({ managed }) => !managed || input.IncludeManagedResources === 'true',
        );
        const { items, nextToken } = instancesPage(call, visible);
        const launchTime = new Date(world.now.getTime() - 2 * DAY);
        const reservationSet = items.map((instance) => ({
          reservationId: `r-${instance.id.slice(2)}`,
          ownerId: account,
          instancesSet: [instanceItem(instance, account, launchTime)],
        }));
        return { reservationSet, nextToken };
      },
      DescribeInstanceImageMetadata: (call) => {
        const { items, nextToken } = instancesPage(call, resourcesOf(call).instances);
        return {
          instanceImageMetadataSet: items.map((each) => metadataItem(call, each)),
          nextToken,
        };
      },
      DescribeLaunchTemplateVersions: (call) => {
        const template = templateOf(call, resourcesOf(call));
        const versions: string[] =
          call.input.LaunchTemplateVersion ?? template.images.map((_, at) => String(at + 1));
        const { items, nextToken } = call.page(versions, call.input.NextToken);
        return {
          launchTemplateVersionSet: items.map((each) => versionItem(template, each)),
          nextToken,
        };
      },
    },
  };
}
