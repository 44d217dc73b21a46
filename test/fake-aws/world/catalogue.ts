import { type Build, history } from './calendar';
import { type FakeImage, officialImage, seriesOfId } from './image';
import { type Publisher, REGIONS, type Region } from './regions';
import { SERIES, type Series } from './series';

/** Where a change applies. What is left out means "all". */
export interface Scope {
  regions?: readonly string[];
  type?: string;
  kubernetes?: string;
}

export interface Publication extends Scope {
  publisher: Publisher;
  build: Build;
}

export interface Alteration extends Scope {
  matches(image: FakeImage): boolean;
  patch: Partial<FakeImage>;
}

export interface Recommendation extends Scope {
  release: string;
}

const covers = (scope: Scope, region: string, series?: Series): boolean =>
  (scope.regions?.includes(region) ?? true) &&
  (scope.type === undefined || scope.type === series?.type) &&
  (scope.kubernetes === undefined || scope.kubernetes === series?.minor.version);

const inLifetime = ({ minor }: Series, { age }: Build): boolean =>
  age <= minor.since && age >= minor.until;

/** Every image there is: the official ones, made when first asked for, and a test's changes. */
export class Catalogue {
  readonly regions = new Map(REGIONS.map((region) => [region.name, structuredClone(region)]));
  readonly publications: Publication[] = [];
  readonly alterations: Alteration[] = [];
  readonly recommendations: Recommendation[] = [];
  readonly added: FakeImage[] = [];
  readonly #histories = new Map<Publisher, Build[]>();
  readonly #generated = new Map<string, FakeImage[]>();

  constructor(readonly now: Date) {}

  /** To be called after any change. */
  forget(): void {
    this.#generated.clear();
  }

  region(name: string): Region {
    const region = this.regions.get(name);
    if (!region) throw new Error(`The fake has no region ${name}.`);
    return region;
  }

  history(publisher: Publisher): Build[] {
    const builds = this.#histories.get(publisher) ?? history(publisher, this.now);
    this.#histories.set(publisher, builds);
    return builds;
  }

  /** Newest first, withdrawn ones included. */
  official(region: string, series: Series): FakeImage[] {
    const key = `${region} ${series.prefix}`;
    const images =
      this.#generated.get(key) ??
      this.#builds(region, series).map((build, newer) =>
        this.#altered(officialImage(this.region(region), series, build, newer), series),
      );
    this.#generated.set(key, images);
    return images;
  }

  /** What SSM has recommended, oldest first. */
  recommended(region: string, series: Series): FakeImage[] {
    const images = this.official(region, series);
    const published = this.#published(region, series).map(
      ({ build }) => series.naming(build).release,
    );
    const chosen = this.recommendations
      .filter((each) => covers(each, region, series))
      .flatMap(({ release }) => images.filter((image) => image.release === release));
    return [...images.filter(({ release }) => !published.includes(release)).reverse(), ...chosen];
  }

  byId(region: string, id: string): FakeImage | undefined {
    const series = seriesOfId(id);
    const images = [...(series ? this.official(region, series) : []), ...this.#addedIn(region)];
    return images.find((image) => image.id === id);
  }

  /** At least every image whose name starts with one of the prefixes. */
  named(region: string, prefixes: readonly string[]): FakeImage[] {
    const related = SERIES.filter(({ prefix }) =>
      prefixes.some((other) => prefix.startsWith(other) || other.startsWith(prefix)),
    );
    return [
      ...related.flatMap((series) => this.official(region, series)),
      ...this.#addedIn(region),
    ];
  }

  #published(region: string, series: Series): Publication[] {
    return this.publications.filter(
      (each) => each.publisher === series.publisher && covers(each, region, series),
    );
  }

  #builds(region: string, series: Series): Build[] {
    const published = this.#published(region, series).map(({ build }) => build);
    return [...new Set([...published, ...this.history(series.publisher)])]
      .filter((build) => inLifetime(series, build))
      .sort((a, b) => a.age - b.age);
  }

  #addedIn(region: string): FakeImage[] {
    return this.added
      .filter((image) => image.region === region)
      .map((image) => this.#altered({ ...image }));
  }

  #altered(image: FakeImage, series?: Series): FakeImage {
    for (const each of this.alterations) {
      if (covers(each, image.region, series) && each.matches(image))
        Object.assign(image, each.patch);
    }
    return image;
  }
}
