import { stableJson } from '../../core/json.js';
import type { AmiMap } from '../../images/ami-map.js';
import { isEksSelection } from '../../images/selection.js';
import type { MapFormat } from './format.js';
import { type Attributes, hclMap } from './hcl.js';
import { imagesOf, onlyMap, releaseVersionOf } from './values.js';

function entriesOf(map: AmiMap): [region: string, entry: Attributes][] {
  const eks = isEksSelection(map.select) ? map.select : null;
  return imagesOf(map).map(([region, image]) => [
    region,
    {
      ami_type: eks?.amiType ?? null,
      id: image.id,
      kubernetes_version: eks?.kubernetesVersion ?? null,
      name: image.name,
      release_version: releaseVersionOf(map, [region, image]),
    },
  ]);
}

export const tfvarsJson: MapFormat = (maps) => ({
  text: stableJson(
    Object.fromEntries(maps.map((map) => [`${map.name}_amis`, Object.fromEntries(entriesOf(map))])),
  ),
});

export const tfVar: MapFormat = (maps) => {
  const json = stableJson(Object.fromEntries(entriesOf(onlyMap(maps, 'tf-var'))), 0);
  // Terraform reads the value as HCL, in which JSON's strings would be templates.
  return { text: json.replace(/([$%])\{/g, '$1$1{') };
};

export const tfvars: MapFormat = (maps) => ({
  text: maps.map((map) => `${hclMap(`${map.name}_amis`, entriesOf(map)).join('\n')}\n`).join('\n'),
});
