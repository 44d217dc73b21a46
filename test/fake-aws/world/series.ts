import { type Build, MINORS, type Minor } from './calendar';
import { digest } from './digest';
import type { Publisher } from './regions';

/** What a publisher calls one build. */
export interface Naming {
  name: string;
  description: string;
  release: string;
  releaseVersion: string | null;
}

/** The images of one AMI type for one Kubernetes version. */
export interface Series {
  type: string;
  minor: Minor;
  publisher: Publisher;
  architecture: 'x86_64' | 'arm64';
  /** Every name starts with this. */
  prefix: string;
  /** Every parameter's name starts with one of these. */
  paths: string[];
  naming(build: Build): Naming;
  /** The parameters that name the recommended image. */
  current(image: Naming & { id: string }): Record<string, string>;
  /** The parameters that name one image for good. */
  fixed(image: Naming & { id: string }): Record<string, string>;
}

const between = (first: string, last = '1.99'): Minor[] =>
  MINORS.filter(({ version }) => version >= first && version <= last);

const architectureOf = (type: string): Series['architecture'] =>
  type.includes('ARM_64') ? 'arm64' : 'x86_64';

const AL2_ENDED = 380;

function amazonLinux(type: string, segment: string, stem: string): Series[] {
  const al2 = type.startsWith('AL2_');
  const minors = al2
    ? between('1.29', '1.32').map((minor) => ({ ...minor, until: AL2_ENDED }))
    : MINORS;
  const summary = al2
    ? 'EKS Kubernetes Worker AMI with AmazonLinux2 image'
    : 'EKS-optimized Kubernetes node based on Amazon Linux 2023';
  return minors.map((minor) => {
    const base = `/aws/service/eks/optimized-ami/${minor.version}/${segment}`;
    const prefix = `${stem}-${minor.version}-v`;
    return {
      type,
      minor,
      publisher: 'amazonLinux',
      architecture: architectureOf(type),
      prefix,
      paths: [base],
      naming({ age, date }) {
        const patch = `${minor.version}.${Math.floor((minor.since - age) / 45)}`;
        return {
          name: prefix + date,
          description: `${summary}, (k8s: ${patch}, containerd: ${al2 ? '1.7' : '2.1'}.*)`,
          release: `v${date}`,
          releaseVersion: `${patch}-${date}`,
        };
      },
      current({ id, name, releaseVersion }) {
        const values = { image_id: id, image_name: name, release_version: String(releaseVersion) };
        return {
          [`${base}/recommended`]: JSON.stringify({ schema_version: '2', ...values }),
          [`${base}/recommended/image_id`]: values.image_id,
          [`${base}/recommended/image_name`]: values.image_name,
          [`${base}/recommended/release_version`]: values.release_version,
        };
      },
      fixed: ({ id, name }) => ({ [`${base}/${name}/image_id`]: id }),
    };
  });
}

function bottlerocket(type: string): Series[] {
  const architecture = architectureOf(type);
  const flavor =
    (type.includes('NVIDIA') ? '-nvidia' : '') + (type.includes('FIPS') ? '-fips' : '');
  return MINORS.map((minor) => {
    const variant = `aws-k8s-${minor.version}${flavor}`;
    const base = `/aws/service/bottlerocket/${variant}/${architecture}`;
    const prefix = `bottlerocket-${variant}-${architecture === 'arm64' ? 'aarch64' : 'x86_64'}-v`;
    return {
      type,
      minor,
      publisher: 'bottlerocket',
      architecture,
      prefix,
      paths: [base],
      naming({ serial }) {
        const version = `1.${serial + 16}.0`;
        const releaseVersion = `${version}-${digest(version, 8)}`;
        const name = prefix + releaseVersion;
        return { name, description: name, release: `v${version}`, releaseVersion };
      },
      current: ({ id, releaseVersion }) => ({
        [`${base}/latest/image_id`]: id,
        [`${base}/latest/image_version`]: String(releaseVersion),
      }),
      fixed: ({ id, release, releaseVersion }) => ({
        [`${base}/${release.slice(1)}/image_id`]: id,
        [`${base}/${releaseVersion}/image_id`]: id,
      }),
    };
  });
}

function windows(edition: string, year: string): Series[] {
  return between(year === '2025' ? '1.35' : '1.31').map((minor) => {
    const stem = `Windows_Server-${year}-English-${edition}-EKS_Optimized-${minor.version}`;
    const base = `/aws/service/ami-windows-latest/${stem}`;
    return {
      type: `WINDOWS_${edition.toUpperCase()}_${year}_x86_64`,
      minor,
      publisher: 'windows',
      architecture: 'x86_64',
      prefix: `${stem}-`,
      paths: [base],
      naming({ date }) {
        const release = `${date.slice(0, 4)}.${date.slice(4, 6)}.${date.slice(6)}`;
        return {
          name: `${stem}-${release}`,
          description: `Microsoft Windows Server ${year} ${edition} optimized for EKS`,
          release,
          releaseVersion: `${minor.version}-${release}`,
        };
      },
      current: ({ id, releaseVersion }) => ({
        [base]: JSON.stringify({ image_id: id, release_version: releaseVersion }),
        [`${base}/image_id`]: id,
      }),
      fixed: () => ({}),
    };
  });
}

const UBUNTU = [
  { version: '20.04', codename: 'focal', minors: between('1.29', '1.29'), volume: 'gp2' },
  { version: '22.04', codename: 'jammy', minors: between('1.29', '1.34'), volume: 'gp2' },
  { version: '24.04', codename: 'noble', minors: between('1.31'), volume: 'gp3' },
  { version: '26.04', codename: 'resolute', minors: between('1.35'), volume: 'gp3' },
];

function ubuntu(product: 'eks' | 'eks-pro', cpu: 'amd64' | 'arm64'): Series[] {
  return UBUNTU.flatMap(({ version, codename, minors, volume }) =>
    minors.map((minor): Series => {
      const family = product === 'eks' ? 'UBUNTU' : 'UBUNTU_PRO';
      const type = `${family}_${version.replace('.', '')}_${cpu === 'arm64' ? 'ARM_64' : 'x86_64'}`;
      const folder = `ubuntu-${product}/k8s_${minor.version}/images/hvm-ssd${volume === 'gp3' ? '-gp3' : ''}`;
      const prefix = `${folder}/ubuntu-${codename}-${version}-${cpu}-server-`;
      const paths = [version, codename].map(
        (spelling) =>
          `/aws/service/canonical/ubuntu/${product}/${spelling}/${minor.version}/stable`,
      );
      const at = (serial: string, id: string): Record<string, string> =>
        Object.fromEntries(
          paths.map((path) => [`${path}/${serial}/${cpu}/hvm/ebs-${volume}/ami-id`, id]),
        );
      return {
        type,
        minor,
        publisher: 'ubuntu',
        architecture: architectureOf(type),
        prefix,
        paths,
        naming: ({ date }) => ({
          name: prefix + date,
          description: `Canonical, Ubuntu EKS Node OS (k8s_${minor.version}), ${version}, ${cpu} ${codename} image`,
          release: date,
          releaseVersion: null,
        }),
        current: ({ id }) => at('current', id),
        fixed: ({ id, release }) => at(release, id),
      };
    }),
  );
}

const al2023 = (type: string, cpu: string, variant: string): Series[] =>
  amazonLinux(
    type,
    `amazon-linux-2023/${cpu}/${variant}`,
    `amazon-eks-node-al2023-${cpu}-${variant}`,
  );

export const SERIES: readonly Series[] = [
  al2023('AL2023_x86_64_STANDARD', 'x86_64', 'standard'),
  al2023('AL2023_ARM_64_STANDARD', 'arm64', 'standard'),
  al2023('AL2023_x86_64_NVIDIA', 'x86_64', 'nvidia'),
  al2023('AL2023_ARM_64_NVIDIA', 'arm64', 'nvidia'),
  al2023('AL2023_x86_64_NEURON', 'x86_64', 'neuron'),
  amazonLinux('AL2_x86_64', 'amazon-linux-2', 'amazon-eks-node'),
  amazonLinux('AL2_ARM_64', 'amazon-linux-2-arm64', 'amazon-eks-arm64-node'),
  amazonLinux('AL2_x86_64_GPU', 'amazon-linux-2-gpu', 'amazon-eks-gpu-node'),
  ...['x86_64', 'ARM_64'].flatMap((cpu) =>
    ['', '_NVIDIA', '_FIPS', '_NVIDIA_FIPS'].map((flavor) =>
      bottlerocket(`BOTTLEROCKET_${cpu}${flavor}`),
    ),
  ),
  ...['2019', '2022', '2025'].flatMap((year) => [windows('Core', year), windows('Full', year)]),
  ...(['eks', 'eks-pro'] as const).flatMap((product) => [
    ubuntu(product, 'amd64'),
    ubuntu(product, 'arm64'),
  ]),
].flat();

export const AMI_TYPES: readonly string[] = [...new Set(SERIES.map((series) => series.type))];

export function seriesOf(type: string, kubernetes: string): Series {
  const series = SERIES.find((each) => each.type === type && each.minor.version === kubernetes);
  if (!series) throw new Error(`The fake has no ${type} images for Kubernetes ${kubernetes}.`);
  return series;
}
