import { unique } from '../core/collections.js';
import { usageError } from '../core/errors.js';
import { describeSelection } from '../images/selection.js';
import { findPin, type Lock, type Pin, regionsOf, sharedEdition, withImages } from './pin.js';
import { assertFollowersFit, type PolicyRequest, policyOf } from './pin-request.js';

/** A pin of what a cluster runs, joined with any of the same name that the lock has. */
export function withAdopted(
  lock: Lock,
  adopted: Omit<Pin, 'policy'>,
  request: PolicyRequest & { readonly force?: boolean },
): Pin {
  const before = findPin(lock, adopted.name);
  const pin = { ...adopted, policy: policyOf(lock, adopted, request) };
  if (!before) return pin;
  if (agree(before, pin)) {
    const clusters = unique([...before.clusters, ...pin.clusters]).sort();
    const groups = unique([...before.groups, ...pin.groups]);
    return withImages(
      { ...pin, select: before.select, clusters, groups },
      { ...pin.images, ...before.images },
    );
  }

  const held = sharedEdition(before.images) ?? 'other images';
  const clash = `${pin.name} already holds ${held} of ${describeSelection(before.select)}, which is not what the cluster runs.`;
  const servesOthers =
    regionsOf(before).some((region) => !pin.images[region]) ||
    before.clusters.some((arn) => !pin.clusters.includes(arn));
  const rename = 'pins of their own: eks-ami pin NAME --from-cluster CLUSTER';
  if (servesOthers)
    throw usageError(
      `${clash} It is for other clusters or regions too.`,
      `Give this cluster's groups ${rename}`,
    );
  if (!request.force)
    throw usageError(clash, `Add --force to replace it, or give the groups ${rename}`);
  assertFollowersFit(lock, pin);
  return pin;
}

/** Whether the pin holds the cluster's very image, or the same release in other regions. */
function agree(before: Pin, pin: Pin): boolean {
  return Object.entries(pin.images).every(([region, { id }]) =>
    before.images[region]
      ? before.images[region].id === id
      : describeSelection(before.select) === describeSelection(pin.select) &&
        sharedEdition(before.images) === sharedEdition(pin.images),
  );
}
