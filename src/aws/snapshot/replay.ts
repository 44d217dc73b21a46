import { own } from '../../core/collections.js';
import { EksAmiError } from '../../core/errors.js';
import type { ImageRecord } from '../../images/image.js';
import { matchesPattern } from '../../images/name-pattern.js';
import type { ImageApi } from '../api/images.js';
import type { Cloud } from '../cloud.js';
import { notEnabled } from '../refusals.js';
import type { AccountSnapshot, RegionSnapshot, Snapshot } from './format.js';

const NOTHING: RegionSnapshot = { parameters: {}, images: {}, searched: {}, failures: {} };

function unrecorded(what: string, region: string | null): EksAmiError {
  return new EksAmiError(
    'invalid-input',
    `The snapshot does not hold ${what}${region ? ` in ${region}` : ''}.`,
    {
      region,
      nextStep: 'Run this same command with --record, and replay that file.',
    },
  );
}

/** Answers from a snapshot. What it does not hold is an error, and never "nothing there". */
export function replayCloud(snapshot: Snapshot, saved: AccountSnapshot): Cloud {
  const savedIn = (region: string): RegionSnapshot => {
    const disabled = saved.regionList?.some((entry) => entry.region === region && !entry.enabled);
    if (disabled) throw notEnabled(region);
    return own(saved.regions, region) ?? NOTHING;
  };
  return {
    source: snapshot.demo ? 'demo' : 'replay',
    account: saved.name ?? undefined,
    now: new Date(snapshot.recordedAt),
    defaultRegion: async () => saved.defaultRegion,
    listRegions: async () => {
      if (saved.regionList === null) throw unrecorded('the list of regions', null);
      return saved.regionList;
    },
    images: (region) => replayImages(savedIn(region), region),
    fleet: (region) => Promise.reject(unrecorded('the clusters', region)),
    stacks: (region) => Promise.reject(unrecorded('CloudFormation stacks', region)),
  };
}

/** The failure that the question met when it was recorded, or else that it was never asked. */
export function gapIn(
  saved: RegionSnapshot,
  region: string,
  question: string,
  what: string,
): EksAmiError {
  const failure = own(saved.failures, question);
  if (!failure) return unrecorded(what, region);
  return new EksAmiError(failure.kind, failure.message, { region, nextStep: failure.nextStep });
}

/** Whether all that fits `pattern` is sure to fit `recorded` too. */
function covers(recorded: string, pattern: string): boolean {
  if (recorded === pattern) return true;
  if (!/[*?\\]/.test(pattern)) return matchesPattern(recorded, pattern);
  return /^[^*?\\]*\*$/.test(recorded) && pattern.startsWith(recorded.slice(0, -1));
}

function replayImages(saved: RegionSnapshot, region: string): ImageApi {
  const entries = <Value>(
    question: 'parameters' | 'images',
    record: Record<string, Value | null>,
    keys: readonly string[],
  ): Map<string, Value> => {
    const found = new Map<string, Value>();
    for (const key of keys) {
      const value = own(record, key);
      if (value === undefined) throw gapIn(saved, region, question, key);
      if (value !== null) found.set(key, value);
    }
    return found;
  };
  const ownedBy = (image: ImageRecord, owner: string): boolean =>
    owner === 'anyone' ||
    image.ownerAlias === owner ||
    image.ownerId === (owner === 'self' ? saved.self : owner);

  return {
    getParameters: async (names) => entries('parameters', saved.parameters, names),
    imagesById: async (ids) => entries('images', saved.images, ids),
    allowedImages: async () => saved.allowedImages ?? 'unknown',
    async searchImages(search) {
      const owners = [search.owners].flat();
      for (const owner of owners) {
        const recorded = [owner, 'anyone'].flatMap((key) => own(saved.searched, key) ?? []);
        const missing = search.names.find((name) => !recorded.some((known) => covers(known, name)));
        if (missing !== undefined)
          throw gapIn(saved, region, 'images', `the images ${missing} of ${owner}`);
      }
      return Object.values(saved.images).filter(
        (image): image is ImageRecord =>
          image !== null &&
          owners.some((owner) => ownedBy(image, owner)) &&
          search.names.some((name) => matchesPattern(name, image.name)),
      );
    },
  };
}
