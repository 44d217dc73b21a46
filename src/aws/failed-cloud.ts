import type { EksAmiError } from '../core/errors.js';
import type { Cloud } from './cloud.js';

/** An account that could not be opened. It fails when it is asked, so that it hides no other. */
export function failedCloud(
  about: Pick<Cloud, 'source' | 'account' | 'now'>,
  error: EksAmiError,
): Cloud {
  const fail = (): Promise<never> => Promise.reject(error);
  const images = { getParameters: fail, searchImages: fail, imagesById: fail, allowedImages: fail };
  return {
    ...about,
    defaultRegion: fail,
    listRegions: fail,
    images: () => images,
    fleet: fail,
    stacks: fail,
  };
}
