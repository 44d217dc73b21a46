import { compareText, unique } from '../../core/collections.js';
import { EksAmiError } from '../../core/errors.js';
import type { ImageApi } from '../api/images.js';
import type { Cloud } from '../cloud.js';
import type { AccountSnapshot, RegionSnapshot } from './format.js';

/** A cloud that passes every question on, and the snapshot that its answers fill. */
export async function recording(cloud: Cloud): Promise<{ cloud: Cloud; saved: AccountSnapshot }> {
  const saved: AccountSnapshot = {
    name: cloud.account ?? null,
    defaultRegion: await cloud.defaultRegion(),
    regionList: null,
    regions: {},
  };
  const savedIn = (region: string): RegionSnapshot => {
    saved.regions[region] ??= { parameters: {}, images: {}, searched: {}, failures: {} };
    return saved.regions[region];
  };
  return {
    saved,
    cloud: {
      ...cloud,
      listRegions: async (from) => {
        const regions = await cloud.listRegions(from);
        saved.regionList = regions.toSorted((a, b) => compareText(a.region, b.region));
        return regions;
      },
      images: (region) => recordImages(cloud.images(region), savedIn(region)),
    },
  };
}

/** Keeps a failure, so that a replay fails in the same way. */
export async function noting<Answer>(
  saved: RegionSnapshot,
  question: string,
  answer: Promise<Answer>,
): Promise<Answer> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof EksAmiError) {
      saved.failures[question] = {
        kind: error.kind,
        message: error.message,
        nextStep: error.nextStep,
      };
    }
    throw error;
  }
}

function recordImages(api: ImageApi, saved: RegionSnapshot): ImageApi {
  return {
    async getParameters(names) {
      const values = await noting(saved, 'parameters', api.getParameters(names));
      for (const name of names) saved.parameters[name] = values.get(name) ?? null;
      return values;
    },
    async searchImages(search) {
      const images = await noting(saved, 'images', api.searchImages(search));
      const owners = [search.owners].flat();
      for (const image of images) {
        saved.images[image.id] = image;
        const explained = owners.includes(image.ownerId) || owners.includes(image.ownerAlias ?? '');
        if (owners.includes('self') && !explained) saved.self = image.ownerId;
      }
      for (const owner of owners) {
        saved.searched[owner] = unique([...(saved.searched[owner] ?? []), ...search.names]).sort();
      }
      return images;
    },
    async imagesById(ids) {
      const images = await noting(saved, 'images', api.imagesById(ids));
      for (const id of ids) saved.images[id] = images.get(id) ?? null;
      return images;
    },
    async allowedImages() {
      saved.allowedImages = await api.allowedImages();
      return saved.allowedImages;
    },
  };
}
