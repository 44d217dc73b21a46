import type { Catalogue } from './catalogue';
import { SERIES, type Series } from './series';

export interface ParameterVersion {
  value: string;
  modifiedAt: Date;
  type?: 'String' | 'StringList' | 'SecureString';
  labels?: string[];
}

export const isPublic = (name: string): boolean => name.startsWith('/aws/service/');

const BY_PATH = new Map<string, Series[]>();
for (const series of SERIES) {
  for (const path of series.paths) BY_PATH.set(path, [...(BY_PATH.get(path) ?? []), series]);
}

function seriesAbove(name: string): Series[] {
  const parts = name.split('/');
  return parts.flatMap((_, index) => BY_PATH.get(parts.slice(0, index + 1).join('/')) ?? []);
}

/** Parameter Store: the publishers' parameters, which follow the catalogue, and a test's own. */
export class Parameters {
  readonly #written = new Map<string, ParameterVersion[]>();
  /** Names and paths, each as `region name`. */
  readonly #removed = new Set<string>();

  constructor(private readonly catalogue: Catalogue) {}

  /** Oldest first; empty if there is no such parameter. */
  versions(account: string, region: string, name: string): ParameterVersion[] {
    const written = this.#written.get(this.#key(account, region, name));
    return written ?? (this.#isRemoved(region, name) ? [] : this.#official(region, name));
  }

  hasNamespace(region: string, namespace: string): boolean {
    const below = (name: string): boolean => name.startsWith(`${namespace}/`);
    return (
      ([...BY_PATH.keys()].some(below) && !this.#isRemoved(region, namespace)) ||
      [...this.#written.keys()].some((key) => key.startsWith(`${region} ${namespace}/`))
    );
  }

  put(account: string, region: string, name: string, version: ParameterVersion): void {
    this.#written.set(this.#key(account, region, name), [
      ...this.versions(account, region, name),
      version,
    ]);
  }

  remove(account: string, region: string, path: string): void {
    this.#written.delete(this.#key(account, region, path));
    this.#removed.add(`${region} ${path}`);
  }

  #key(account: string, region: string, name: string): string {
    return isPublic(name) ? `${region} ${name}` : `${region} ${account} ${name}`;
  }

  #isRemoved(region: string, name: string): boolean {
    return [...this.#removed].some((removed) => `${region} ${name}/`.startsWith(`${removed}/`));
  }

  #official(region: string, name: string): ParameterVersion[] {
    return seriesAbove(name).flatMap((series) => {
      const moving = name in series.current({ id: '', ...series.naming(NO_BUILD) });
      const images = moving
        ? this.catalogue.recommended(region, series)
        : this.catalogue
            .official(region, series)
            .filter(({ release }) => name.includes(release.slice(1)));
      return images.flatMap((image) => {
        const value = (moving ? series.current(image) : series.fixed(image))[name];
        return value === undefined ? [] : [{ value, modifiedAt: image.createdAt }];
      });
    });
  }
}

const NO_BUILD = { age: 0, date: '', createdAt: new Date(0), serial: 0 };
