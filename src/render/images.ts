import { compareText, unique } from '../core/collections.js';
import { dayOf } from '../core/time.js';
import type { PassedOver } from '../images/choose.js';
import type { Image } from '../images/image.js';
import { type Block, section, styled } from './document/blocks.js';

const PASSED_OVER_SHOWN = 3;

type Images = Readonly<Record<string, Image>>;

function shared(images: Images, read: (image: Image) => string | null): string | null {
  const [only = null, ...others] = unique(Object.values(images).map(read));
  return others.length === 0 ? only : null;
}

/** The images of a map. What all regions share is said once, above the table. */
export function imageBlocks(images: Images): Block[] {
  const facts: [string, string | null][] = [
    ['Name', shared(images, ({ name }) => name)],
    ['Release version', shared(images, ({ releaseVersion }) => releaseVersion)],
  ];
  const rows = facts.flatMap(([label, value]) => (value === null ? [] : [[label, value] as const]));
  return [...(rows.length > 0 ? [{ type: 'fields', rows } as const] : []), imageTable(images)];
}

export function imageTable(images: Images): Block {
  const differ = shared(images, ({ name }) => name) === null;
  return {
    type: 'table',
    head: ['Region', 'AMI', 'Owner', 'Created', ...(differ ? ['Image'] : [])],
    rows: Object.entries(images)
      .sort(([a], [b]) => compareText(a, b))
      .map(([region, image]) => [
        region,
        styled('code', image.id),
        image.ownerId,
        dayOf(image.createdAt),
        ...(differ ? [image.release ?? image.name] : []),
      ]),
  };
}

export function passedOverBlocks(passedOver: readonly PassedOver[], verbose: boolean): Block[] {
  if (passedOver.length === 0) return [];
  const shown = verbose ? passedOver : passedOver.slice(0, PASSED_OVER_SHOWN);
  const rest = passedOver.length - shown.length;
  const items = shown.map(({ release, detail }) => `${release} ${detail}.`);
  return [
    section('Passed over', [
      { type: 'list', items: rest > 0 ? [...items, `${rest} more; --verbose shows each.`] : items },
    ]),
  ];
}
