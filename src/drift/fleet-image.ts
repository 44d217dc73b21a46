import { identifyName } from '../images/identify.js';
import type { ImageRecord } from '../images/image.js';
import type { RegionFacts } from './facts.js';
import type { BaseImage, FleetImage } from './result.js';
import { parameterOf, publishedAs } from './series.js';

export interface Trust {
  /** The accounts whose own images are expected on nodes. */
  readonly owners: ReadonlySet<string>;
  /** The accounts that the lock file records as publishing EKS images. */
  readonly publishers: ReadonlySet<string>;
}

/** Only AWS can give an account an alias. Anyone can list an image under `aws-marketplace`. */
const TRUSTED_ALIAS = 'amazon';

/** `architecture` is that of the nodes that run it, for an image that EC2 no longer lists. */
export function describeImage(
  id: string,
  architecture: string | null,
  facts: RegionFacts,
  trust: Trust,
): FleetImage {
  const record = facts.records?.get(id);
  const known = record ?? facts.traces.get(id);
  const origin = known ? originOf(known, facts, trust) : 'unknown';
  const identity = origin === 'publisher' ? identifyName(known?.name ?? '') : null;
  const description = record?.description ?? null;
  return {
    id,
    name: known?.name ?? null,
    ownerId: known?.ownerId ?? null,
    ownerAlias: known?.ownerAlias ?? null,
    release: identity?.release ?? null,
    releaseVersion: identity?.type.family.releaseVersionOf({ ...identity, description }) ?? null,
    architecture: record?.architecture || architecture,
    createdAt: known?.createdAt || null,
    deprecatesAt: known?.deprecatesAt ?? null,
    state: stateOf(id, record, facts),
    origin,
    builtOn: identity ? null : baseOf(facts.bases.get(id)),
  };
}

function stateOf(
  id: string,
  record: ImageRecord | undefined,
  { records }: RegionFacts,
): FleetImage['state'] {
  if (records === null || !id.startsWith('ami-')) return 'unknown';
  return record?.state === 'available' || record?.state === 'pending' ? 'available' : 'gone';
}

function originOf(
  image: Pick<ImageRecord, 'name' | 'ownerId' | 'ownerAlias'>,
  { region, recommended }: RegionFacts,
  { owners, publishers }: Trust,
): FleetImage['origin'] {
  const { name, ownerId, ownerAlias } = image;
  const identity = identifyName(name);
  const vouchedFor =
    identity !== null &&
    (publishers.has(ownerId) || recommended.get(parameterOf(identity))?.ownerId === ownerId);
  if (vouchedFor || publishedAs(image, region)) return 'publisher';
  return owners.has(ownerId) || ownerAlias === TRUSTED_ALIAS ? 'trusted' : 'untrusted';
}

function baseOf(record: ImageRecord | undefined): BaseImage | null {
  const identity = identifyName(record?.name ?? '');
  if (!record || !identity) return null;
  const { release, type, kubernetesVersion } = identity;
  return { id: record.id, name: record.name, release, amiType: type.name, kubernetesVersion };
}
