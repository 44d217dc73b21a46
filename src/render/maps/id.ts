import { plainText } from '../../core/plain-text.js';
import type { MapFormat } from './format.js';
import { imagesOf, onlyMap } from './values.js';

export const id: MapFormat = (maps) => {
  const images = imagesOf(onlyMap(maps, 'id'));
  const rows = images.map(([region, image]) =>
    images.length === 1 ? [image.id] : [region, image.id],
  );
  return { text: rows.map((row) => `${row.map(plainText).join('\t')}\n`).join('') };
};
