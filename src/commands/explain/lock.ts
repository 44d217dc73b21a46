import { existsSync } from 'node:fs';
import type { PinnedImage } from '../../explain/terraform/options.js';
import type { Image } from '../../images/image.js';
import { MEBIBYTE, readText } from '../../io/read-file.js';
import type { ExplainOptions } from './options.js';

/** Every image in the lock file. Only a lock that was named has to exist. */
export async function readPinned({ lock, demo }: ExplainOptions): Promise<PinnedImage[]> {
  const path = lock ?? 'eks-ami.lock.json';
  if (lock === undefined && (demo || !existsSync(path))) return [];
  const pins: Record<string, { images: Record<string, Image> }> = JSON.parse(
    readText(path, MEBIBYTE),
  ).pins;
  return Object.entries(pins).flatMap(([pin, { images }]) =>
    Object.entries(images).map(([region, image]) => ({ pin, region, image })),
  );
}
