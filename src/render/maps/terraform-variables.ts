import { compareText } from '../../core/collections.js';
import { EksAmiError, usageError } from '../../core/errors.js';
import { hclString } from '../../core/hcl.js';
import { stableJson } from '../../core/json.js';
import type { AmiMap } from '../../images/ami-map.js';
import { findAmiType } from '../../images/ami-types.js';
import type { Image } from '../../images/image.js';
import { isEksSelection } from '../../images/selection.js';
import type { MapFormat } from './format.js';

type Entry = Readonly<Record<string, string | null>>;

/** A null would silently unpin a managed node group, so for an EKS type it is an error. */
export function releaseVersionOf({ select }: AmiMap, region: string, image: Image): string | null {
  const needed = isEksSelection(select) && findAmiType(select.amiType)?.managed !== false;
  if (image.releaseVersion !== null || !needed) return image.releaseVersion;
  throw new EksAmiError(
    'not-found',
    `The release version of ${image.name} in ${region} is unknown: neither its description nor SSM states it.`,
    {
      region,
      nextStep: 'Choose another release, or take only the AMI id with -o id.',
    },
  );
}

function entriesOf(map: AmiMap): [region: string, entry: Entry][] {
  const eks = isEksSelection(map.select) ? map.select : null;
  return Object.entries(map.images)
    .sort(([a], [b]) => compareText(a, b))
    .map(([region, image]) => [
      region,
      {
        ami_type: eks?.amiType ?? null,
        id: image.id,
        kubernetes_version: eks?.kubernetesVersion ?? null,
        name: image.name,
        release_version: releaseVersionOf(map, region, image),
      },
    ]);
}

export const tfvarsJson: MapFormat = (maps) => ({
  text: stableJson(
    Object.fromEntries(maps.map((map) => [`${map.name}_amis`, Object.fromEntries(entriesOf(map))])),
  ),
});

export const tfVar: MapFormat = ([map, ...others]) => {
  if (!map || others.length > 0)
    throw usageError('-o tf-var prints the value of one variable.', 'Name the pin.');
  // Terraform reads the value as HCL, in which JSON's strings would be templates.
  return { text: stableJson(Object.fromEntries(entriesOf(map)), 0).replace(/([$%])\{/g, '$1$1{') };
};

export const tfvars: MapFormat = (maps) => {
  const block = (region: string, entry: Entry): string[] => [
    `  ${hclString(region)} = {`,
    ...Object.entries(entry).map(
      ([key, value]) =>
        `    ${key.padEnd('kubernetes_version'.length)} = ${value === null ? 'null' : hclString(value)}`,
    ),
    '  }',
  ];
  const variable = (map: AmiMap): string =>
    [
      `${map.name}_amis = {`,
      ...entriesOf(map).flatMap(([region, entry]) => block(region, entry)),
      '}\n',
    ].join('\n');
  return { text: maps.map(variable).join('\n') };
};
