import { buildAt, DAY } from './calendar';
import { Catalogue, type Scope } from './catalogue';
import { digest } from './digest';
import { ACCOUNT, Identities, type Identity, type Trust } from './identities';
import type { FakeImage } from './image';
import { Parameters, type ParameterVersion } from './parameters';
import { type Publisher, partitionOf } from './regions';
import { SERIES, type Series, seriesOf } from './series';

/** Defaults: us-east-1, `AL2023_x86_64_STANDARD`, 1.33. */
export interface Choice {
  region?: string;
  type?: string;
  kubernetes?: string;
}

/** An image, its id, or every official image in a scope (of one release, if that is given). */
export type Target = string | FakeImage | (Scope & { release?: string });

export interface AllowedImages {
  state: 'enabled' | 'audit-mode';
  /** Account ids and aliases. The account's own images are always allowed. */
  providers: string[];
}

interface Where {
  regions?: readonly string[];
  account?: string;
}

export const STRANGER = '999988887777';

const chosenSeries = (choice: Choice): Series =>
  seriesOf(choice.type ?? 'AL2023_x86_64_STANDARD', choice.kubernetes ?? '1.33');

/** What AWS holds, with the means to read it and to set up a scenario. */
export class World {
  catalogue!: Catalogue;
  parameters!: Parameters;
  identities!: Identities;
  readonly notEnabled = new Set<string>();
  readonly allowedImages = new Map<string, AllowedImages>();
  /** Changes whenever the answer to a question may have. */
  revision = 0;

  constructor(readonly now: Date) {
    this.restore();
  }

  protected restore(): void {
    this.catalogue = new Catalogue(this.now);
    this.parameters = new Parameters(this.catalogue);
    this.identities = new Identities();
    this.notEnabled.clear();
    this.allowedImages.clear();
    this.#changed();
  }

  /** The official images, newest first. */
  images(choice: Choice = {}): FakeImage[] {
    return this.catalogue.official(choice.region ?? 'us-east-1', chosenSeries(choice));
  }

  /** The official image of a release; by default, the one that SSM recommends. */
  image(choice: Choice & { release?: string } = {}): FakeImage {
    const image = choice.release
      ? this.images(choice).find(({ release }) => release === choice.release)
      : this.catalogue.recommended(choice.region ?? 'us-east-1', chosenSeries(choice)).at(-1);
    if (!image) throw new Error(`The fake has no image for ${JSON.stringify(choice)}.`);
    return image;
  }

  /** The release that is `back` releases before the newest. */
  release(back = 0, choice: Choice = {}): string {
    const image = this.images(choice)[back];
    if (!image) throw new Error(`The fake has no release ${back} before the newest.`);
    return image.release;
  }

  /** The name of the parameter that holds the recommended image's id. */
  parameterName(choice: Choice = {}): string {
    const image = this.image(choice);
    const current = chosenSeries(choice).current(image);
    return Object.keys(current).find((name) => current[name] === image.id) ?? '';
  }

  /**
   * Publishes a release, by default of every Amazon Linux type, and returns its name.
   * The same `ageDays` gives the same release, so a second call can finish a rollout.
   */
  publish(options: Scope & { ageDays?: number; recommend?: boolean } = {}): string {
    const { ageDays = 0, recommend = true, ...scope } = options;
    const series = scope.type ? SERIES.find(({ type }) => type === scope.type) : SERIES[0];
    if (!series) throw new Error(`The fake has no AMI type ${scope.type}.`);
    const { publisher } = series;
    const { publications } = this.catalogue;
    const builds = [
      ...this.catalogue.history(publisher),
      ...publications.filter((each) => each.publisher === publisher).map(({ build }) => build),
    ];
    const next = buildAt(this.now, ageDays, Math.max(...builds.map(({ serial }) => serial)) + 1);
    const build = builds.find(({ date }) => date === next.date) ?? next;
    publications.push({ ...scope, publisher, build });
    this.#changed();
    const { release } = series.naming(build);
    if (recommend) this.recommend(release, scope);
    return release;
  }

  /** Points SSM at a release, wherever in the scope it has an image. */
  recommend(release: string, scope: Scope = {}): void {
    this.catalogue.recommendations.push({ ...scope, release });
    this.#changed();
  }

  alter(target: Target, patch: Partial<FakeImage>): void {
    const wanted = typeof target === 'string' ? { id: target } : target;
    this.catalogue.alterations.push(
      'id' in wanted
        ? { matches: ({ id }) => id === wanted.id, patch }
        : {
            ...wanted,
            matches: ({ release }) => release !== '' && release === (wanted.release ?? release),
            patch,
          },
    );
    this.#changed();
  }

  /** Hides images from EC2. Parameters go on naming them. */
  withdraw(target: Target): void {
    this.alter(target, { state: 'withdrawn' });
  }

  deprecate(target: Target, inDays = -1): void {
    this.alter(target, { deprecatesAt: new Date(this.now.getTime() + inDays * DAY) });
  }

  removeAlias(region: string, publisher: Publisher = 'amazonLinux'): void {
    const matches = ({ ownerId }: FakeImage): boolean =>
      ownerId === this.catalogue.region(region).owners[publisher];
    this.catalogue.alterations.push({ regions: [region], matches, patch: { ownerAlias: null } });
    this.#changed();
  }

  setOwner(region: string, ownerId: string, publisher: Publisher = 'amazonLinux'): void {
    this.catalogue.region(region).owners[publisher] = ownerId;
    this.#changed();
  }

  /** A region that opened after every table of owners was written. */
  addRegion(name: string): void {
    const [amazonLinux, bottlerocket, windows] = ['444400000001', '444400000002', '444400000003'];
    const { ubuntu } = this.catalogue.region('us-east-1').owners;
    const owners = { amazonLinux, bottlerocket, windows, ubuntu };
    this.catalogue.regions.set(name, { name, partition: partitionOf(name), optIn: true, owners });
    this.#changed();
  }

  disableRegion(...regions: string[]): void {
    for (const region of regions) this.notEnabled.add(region);
  }

  /** By default a private image of the caller's account, made a day ago. */
  addImage(
    fields: Partial<FakeImage> & { region: string; name: string; ageDays?: number },
  ): FakeImage {
    const { ageDays = 1, ownerId = ACCOUNT, ...rest } = fields;
    const image: FakeImage = {
      id: `ami-0${digest(`${fields.region} ${ownerId} ${fields.name}`, 16)}`,
      description: '',
      release: '',
      releaseVersion: null,
      ownerId,
      ownerAlias: null,
      architecture: 'x86_64',
      createdAt: new Date(this.now.getTime() - ageDays * DAY),
      deprecatesAt: null,
      public: false,
      state: 'available',
      ...rest,
    };
    this.catalogue.added.push(image);
    this.#changed();
    return image;
  }

  /** A stranger's public image, named as the official ones are and newer than all of them. */
  addLookalike(choice: Choice = {}, fields: Partial<FakeImage> = {}): FakeImage {
    const { name, description } = chosenSeries(choice).naming(buildAt(this.now, 0, 99));
    const region = choice.region ?? 'us-east-1';
    return this.addImage({
      region,
      name,
      description,
      ownerId: STRANGER,
      public: true,
      ageDays: 0,
      ...fields,
    });
  }

  /** Adds a version to a parameter, the account's own or one under `/aws/service`. */
  putParameter(name: string, value: string, options: Where & Partial<ParameterVersion> = {}): void {
    const { regions = this.catalogue.regions.keys(), account = ACCOUNT, ...rest } = options;
    for (const region of regions) {
      this.parameters.put(account, region, name, { value, modifiedAt: this.now, ...rest });
    }
  }

  /** Removes a parameter, or the publishers' parameters below a path. */
  removeParameter(path: string, where: Where = {}): void {
    for (const region of where.regions ?? this.catalogue.regions.keys()) {
      this.parameters.remove(where.account ?? ACCOUNT, region, path);
    }
  }

  /** Turns on Allowed AMIs. */
  allowImages(settings: AllowedImages, where: Where = {}): void {
    for (const region of where.regions ?? this.catalogue.regions.keys()) {
      this.allowedImages.set(`${where.account ?? ACCOUNT} ${region}`, settings);
    }
    this.#changed();
  }

  /** Environment variables with the keys of a new user. */
  addUser(identity: Partial<Identity> = {}): {
    AWS_ACCESS_KEY_ID: string;
    AWS_SECRET_ACCESS_KEY: string;
  } {
    const keys = this.identities.issue({ account: ACCOUNT, principal: 'user/tester', ...identity });
    return { AWS_ACCESS_KEY_ID: keys.accessKeyId, AWS_SECRET_ACCESS_KEY: keys.secretAccessKey };
  }

  addRole(arn: string, trust: Trust): void {
    this.identities.trust.set(arn, trust);
  }

  addSsoToken(token: string): void {
    this.identities.ssoTokens.add(token);
  }

  #changed(): void {
    this.catalogue.forget();
    this.revision++;
  }
}
