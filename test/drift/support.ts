import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FakeImage } from '../fake-aws';
import { Fleet } from '../fake-aws/fleet/fleet';
import { useFakeAws } from '../support/aws';
import { type Run, type RunOptions, tempDir } from '../support/cli';

export const ARM = 'AL2023_ARM_64_STANDARD';

export async function useFleet() {
  const fleet = new Fleet();
  const aws = await useFakeAws({ services: fleet.services });
  /** The official image that is `back` releases before the recommended one. */
  const image = (back = 0, choice = {}) => aws.images(choice)[back];
  const table = (flags = '', options: RunOptions = {}) =>
    aws.run(`drift ${flags}`.trim(), {
      ...options,
      env: { AWS_REGION: 'us-east-1', ...options.env },
    });
  const drift = (flags = '', options?: RunOptions) => table(`-o json ${flags}`.trim(), options);
  return { aws, fleet, image, drift, table };
}

/** The kinds of finding of each group, sorted. Those of no group are under `*`. */
export function kinds({ json }: Run) {
  const found = Object.fromEntries(json.groups.map(({ name }) => [name, []]));
  for (const { group = '*', kind } of json.findings)
    found[group] = [...(found[group] ?? []), kind].sort();
  return found;
}

export const groupOf = ({ json }: Run, name: string) => json.groups.find((g) => g.name === name);

export const findingOf = ({ json }: Run, kind: string) =>
  json.findings.find((f) => f.kind === kind);

export const counts = (group) => Object.fromEntries(group.running.map((r) => [r.id, r.count]));

/** A pin of one image, by default selected as the standard type for 1.33. */
export function pinOf(image: FakeImage, more = {}) {
  const { id, name, ownerId, ownerAlias, releaseVersion, architecture, createdAt } = image;
  const release = image.release || null;
  const locked = {
    id,
    name,
    ownerId,
    ownerAlias,
    release,
    releaseVersion,
    architecture,
    createdAt,
  };
  return {
    select: { kubernetesVersion: '1.33', amiType: 'AL2023_x86_64_STANDARD' },
    policy: { minAge: null, skip: [], follows: null },
    release,
    images: { [image.region]: { ...locked, deprecatesAt: null } },
    ...more,
  };
}

/** A folder with a lock file of these pins. */
export function withLock(pins: object) {
  const cwd = tempDir();
  writeFileSync(join(cwd, 'eks-ami.lock.json'), JSON.stringify({ lockfileVersion: 1, pins }));
  return { cwd };
}
