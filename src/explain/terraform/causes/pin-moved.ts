import { type Change, changesOf } from '../changes.js';
import type { Graph } from '../graph/graph.js';
import { makesVersion } from '../graph/launch.js';
import { isImageAttribute } from '../graph/lookups.js';
import { MANAGED_GROUP, TEMPLATE } from '../graph/types.js';
import type { Resource } from '../model.js';
import type { PinnedImage } from '../options.js';
import { type ChangeDetector, type Root, startsAt } from '../trace/lead.js';
import { isUnset, textAt } from '../values.js';

/** Only the image changes, and to the one that the lock file holds. */
export const pinMoved: ChangeDetector = (resource, change, { graph }) => {
  if (!isImageAttribute(change.attribute) || hasOtherChanges(resource, change)) return [];
  const pinned = pinHolding(graph, resource, textAt(change.after));
  return pinned ? startsAt(pinRoot(resource, pinned)) : [];
};

/** The pin of the resource's region whose image has this id, release version, name or Karpenter alias. */
export function pinHolding(
  graph: Graph,
  resource: Resource,
  value: string | undefined,
): PinnedImage | undefined {
  const region = graph.regionOf(resource) ?? graph.options.region;
  const release = value?.split('@')[1];
  return graph.options.pinned?.find(
    ({ image, region: pinnedIn }) =>
      value !== undefined &&
      (image.id === value ||
        ((region ?? pinnedIn) === pinnedIn &&
          ([image.releaseVersion, image.name].includes(value) || image.release === release))),
  );
}

export function pinRoot({ address }: Resource, { pin, region }: PinnedImage): Root {
  return {
    kind: 'pin-moved',
    origin: address,
    confidence: 'proven',
    summary: `The image moves to the one that the pin ${pin} holds`,
    evidence: [
      `The new value is the lock file's for ${region}, and nothing else about these nodes changes.`,
    ],
    remedies: [
      { text: 'If this is the update that you meant, let it through with --allow pin-moved.' },
    ],
  };
}

function hasOtherChanges(resource: Resource, image: Change): boolean {
  const matters = (change: Change): boolean => {
    if (resource.type === TEMPLATE) return makesVersion(change);
    if (resource.type === MANAGED_GROUP)
      return change.name === 'version' || change.attribute === 'launch_template';
    return !change.attribute.startsWith('tags') && !isUnset(change.after);
  };
  // What is unknown is traced to a cause of its own.
  return changesOf(resource).some(
    (change) => change !== image && !change.unknown && matters(change),
  );
}
