import { type Build, DAY } from './calendar';
import { digest } from './digest';
import type { Region } from './regions';
import { type Naming, SERIES, type Series } from './series';

export interface FakeImage extends Naming {
  id: string;
  region: string;
  ownerId: string;
  ownerAlias: string | null;
  architecture: string;
  createdAt: Date;
  deprecatesAt: Date | null;
  /** A private image is seen by its owner and by `sharedWith`. */
  public: boolean;
  sharedWith?: string[];
  /** `withdrawn` and `just-withdrawn` are never returned; see the README for how they differ. */
  state: 'available' | 'pending' | 'disabled' | 'withdrawn' | 'just-withdrawn';
  sourceImageId?: string;
  sourceImageRegion?: string;
  tags?: Record<string, string>;
}

const LIFETIME = 730 * DAY;
const BUILD_REGION = 'us-west-2';

// The last digits name the series, so that finding an id generates no other series.
const SUFFIXES = new Map(
  SERIES.map((series, index) => [
    series,
    ((index * 1237 + 291) % 4096).toString(16).padStart(3, '0'),
  ]),
);
const BY_SUFFIX = new Map([...SUFFIXES].map(([series, suffix]) => [suffix, series]));

export const seriesOfId = (id: string): Series | undefined => BY_SUFFIX.get(id.slice(-3));

const idOf = (region: string, series: Series, name: string): string =>
  `ami-0${digest(region + name, 13)}${SUFFIXES.get(series)}`;

/** Canonical deprecates an image that is both 90 days old and not among the last three. */
function lifetime(series: Series, newerBuilds: number): number {
  return series.publisher === 'ubuntu' && newerBuilds >= 3 ? 90 * DAY : LIFETIME;
}

export function officialImage(
  region: Region,
  series: Series,
  build: Build,
  newerBuilds: number,
): FakeImage {
  const { name, description, release, releaseVersion } = series.naming(build);
  return {
    id: idOf(region.name, series, name),
    region: region.name,
    name,
    description,
    release,
    releaseVersion,
    ownerId: region.owners[series.publisher],
    ownerAlias: 'amazon',
    architecture: series.architecture,
    createdAt: build.createdAt,
    deprecatesAt: new Date(build.createdAt.getTime() + lifetime(series, newerBuilds)),
    public: true,
    state: 'available',
    sourceImageId: idOf('source', series, name),
    sourceImageRegion: BUILD_REGION,
  };
}
