import type { Finding } from '../../core/report.js';
import type { AmiMap } from '../../images/ami-map.js';
import { karpenterAlias, karpenterFamily } from '../../images/karpenter.js';
import { limited, type MapFormat } from './format.js';
import { captionOf, imagesOf, sharedValue, typeOf, yamlText } from './values.js';

/** Fields of an EC2NodeClass's `spec`: one document for an alias, or one for each region's id. */
export const karpenter: MapFormat = (maps) => ({
  text: maps.flatMap(documentsOf).join('---\n'),
  findings: maps.flatMap(limitsOf),
});

function aliasOf(map: AmiMap): string | null {
  return (
    sharedValue(map, 'karpenter', ([, { release }]) => karpenterAlias(typeOf(map), release)) ?? null
  );
}

function documentsOf(map: AmiMap): string[] {
  const alias = aliasOf(map);
  if (alias !== null)
    return [`# ${captionOf(map)}\namiSelectorTerms:\n  - alias: ${yamlText(alias)}\n`];
  const family = karpenterFamily(typeOf(map));
  return imagesOf(map).map(
    ([region, { id }]) =>
      `# ${captionOf(map)}, in ${region}\namiFamily: ${family}\namiSelectorTerms:\n  - id: ${yamlText(id)}\n`,
  );
}

function limitsOf(map: AmiMap): Finding[] {
  if (aliasOf(map) !== null) return [];
  const custom = karpenterFamily(typeOf(map)) === 'Custom';
  return [
    limited(
      map,
      `Karpenter has no alias that holds this image, so it is pinned by id, for one region and architecture${custom ? ', with amiFamily Custom' : ''}.`,
      custom
        ? 'Give the EC2NodeClass userData that joins the cluster, or set amiFamily to the family that the image is built on.'
        : "Use the document for the cluster's region; --region prints it alone.",
    ),
  ];
}
