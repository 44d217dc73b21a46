import { AwsError, type Call, type Service } from '../http/service';
import type { FakeImage } from '../world/image';
import type { AllowedImages } from '../world/world';
import { imageItem } from './ec2-image-item';
import { ec2Filter, type Fields, type Filter } from './filters';

const FIELDS: Fields<FakeImage> = {
  fields: {
    architecture: (image) => image.architecture,
    'creation-date': (image) => image.createdAt.toISOString(),
    description: (image) => image.description,
    'image-id': (image) => image.id,
    'image-type': () => 'machine',
    'is-public': (image) => image.public,
    name: (image) => image.name,
    'owner-alias': (image) => image.ownerAlias,
    'owner-id': (image) => image.ownerId,
    'root-device-type': () => 'ebs',
    'source-image-id': (image) => image.sourceImageId,
    state: (image) => image.state,
    'virtualization-type': () => 'hvm',
  },
  tags: (image) => image.tags,
};

const settingsOf = ({ world, account, region }: Call): AllowedImages | undefined =>
  world.allowedImages.get(`${account} ${region}`);

const isFrom = (owners: readonly string[], image: FakeImage, account: string): boolean =>
  owners.some(
    (owner) => (owner === 'self' ? account : owner) === image.ownerId || owner === image.ownerAlias,
  );

function exists(image: FakeImage, { account, input }: Call): boolean {
  const own = image.ownerId === account;
  if (image.state === 'disabled') return own && input.IncludeDisabled === 'true';
  if (image.state === 'withdrawn') return false;
  return own || image.public || (image.sharedWith?.includes(account) ?? false);
}

function byIds(ids: readonly string[], call: Call): FakeImage[] {
  const malformed = ids.find((id) => !/^ami-([0-9a-f]{8}|[0-9a-f]{17})$/.test(id));
  if (malformed)
    throw new AwsError(
      'InvalidAMIID.Malformed',
      `Invalid id: "${malformed}" (expecting "ami-...")`,
    );
  const found = lookUp(ids, call).filter((image) => exists(image, call));
  const missing = ids.filter((id) => !found.some((image) => image.id === id));
  if (missing.length > 0) {
    const subject = `'[${missing.join(', ')}]'`;
    const message =
      missing.length > 1
        ? `The image ids ${subject} do not exist`
        : `The image id ${subject} does not exist`;
    throw new AwsError('InvalidAMIID.NotFound', message);
  }
  return found;
}

const lookUp = (ids: readonly string[], { world, region }: Call): FakeImage[] =>
  [...new Set(ids)].flatMap((id) => world.catalogue.byId(region, id) ?? []);

function search(call: Call): FakeImage[] {
  const { world, region, account, input } = call;
  const valuesOf = (name: string): string[] | undefined =>
    input.Filter?.find((filter: Filter) => filter.Name === name)?.Value;
  const ids = valuesOf('image-id');
  const prefixes = (valuesOf('name') ?? ['']).map((pattern) => pattern.replace(/[*?\\].*/s, ''));
  const hidden = ({ deprecatesAt, ownerId }: FakeImage): boolean =>
    input.IncludeDeprecated !== 'true' &&
    ownerId !== account &&
    deprecatesAt !== null &&
    deprecatesAt <= world.now;
  return (ids ? lookUp(ids, call) : world.catalogue.named(region, prefixes)).filter(
    (image) => exists(image, call) && !hidden(image),
  );
}

function checkPaging({ MaxResults, ImageId }: Call['input']): void {
  if (MaxResults === undefined) return;
  if (ImageId) {
    throw new AwsError(
      'InvalidParameterCombination',
      'The parameter imageIdsSet cannot be used with the parameter maxResults',
    );
  }
  if (Number(MaxResults) < 5 || Number(MaxResults) > 1000) {
    throw new AwsError(
      'InvalidParameterValue',
      `Value ( ${MaxResults} ) for parameter maxResults is invalid.`,
    );
  }
}

function DescribeImages(call: Call): object {
  const { input, account } = call;
  checkPaging(input);
  const passes = ec2Filter(input, FIELDS);
  const settings = settingsOf(call);
  const allowed = (image: FakeImage): boolean | undefined =>
    settings && isFrom(['self', ...settings.providers], image, account);
  const images = (input.ImageId ? byIds(input.ImageId, call) : search(call))
    .filter((image) => image.state !== 'just-withdrawn')
    .filter((image) => (!input.Owner || isFrom(input.Owner, image, account)) && passes(image))
    .filter((image) => settings?.state !== 'enabled' || allowed(image))
    // EC2 promises no order, and that of the ids has nothing to do with age.
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const { items, nextToken } = call.page(images, input.NextToken, input.MaxResults);
  return { imagesSet: items.map((image) => imageItem(image, account, allowed(image))), nextToken };
}

function GetAllowedImagesSettings(call: Call): object {
  const settings = settingsOf(call);
  return {
    state: settings?.state ?? 'disabled',
    imageCriterionSet: settings ? [{ imageProviderSet: settings.providers }] : [],
    managedBy: 'account',
  };
}

export const ec2Images: Service = {
  name: 'ec2',
  protocol: 'ec2',
  actions: { DescribeImages, GetAllowedImagesSettings },
  cached: ['DescribeImages'],
};
