import { compareText, unique } from '../core/collections.js';
import { dayOf } from '../core/time.js';
import type { PassedOver } from '../images/choose.js';
import type { Image } from '../images/image.js';
import { type Block, section, styled } from './document/blocks.js';

const PASSED_OVER_SHOWN = 3;

/** The images of a map. What all regions share is said once, above the table. */
export function imageBlocks(images: Readonly<Record<string, Image>>): Block[] {
  const entries = Object.entries(images).sort(([a], [b]) => compareText(a, b));
  const shared = (read: (image: Image) => string | null): string | null => {
    const values = unique(entries.map(([, image]) => read(image)));
    return values.length === 1 ? (values[0] ?? null) : null;
  };
  const name = shared((image) => image.name);
  const facts: [string, string | null][] = [
    ['Name', name],
    ['Release version', shared((image) => image.releaseVersion)],
  ];
  const rows = facts.flatMap(([label, value]) => (value === null ? [] : [[label, value] as const]));
  const table: Block = {
    type: 'table',
    head: ['Region', 'AMI', 'Owner', 'Created', ...(name === null ? ['Image'] : [])],
    rows: entries.map(([region, image]) => [
      region,
      styled('code', image.id),
      image.ownerId,
      dayOf(image.createdAt),
      ...(name === null ? [image.release ?? image.name] : []),
    ]),
  };
  return rows.length > 0 ? [{ type: 'fields', rows }, table] : [table];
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
