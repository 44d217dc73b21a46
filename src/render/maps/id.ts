import { compareText } from '../../core/collections.js';
import { usageError } from '../../core/errors.js';
import { plainText } from '../../core/plain-text.js';
import type { MapFormat } from './format.js';

export const id: MapFormat = ([map, ...others]) => {
  if (!map || others.length > 0) throw usageError('-o id prints one pin.', 'Name the pin.');
  const entries = Object.entries(map.images).sort(([a], [b]) => compareText(a, b));
  const lines = entries.map(([region, image]) =>
    (entries.length === 1 ? [image.id] : [region, image.id]).map(plainText).join('\t'),
  );
  return { text: `${lines.join('\n')}\n` };
};
