import { judgeKarpenter, mayHoldManifests } from '../../karpenter/index.js';
import type { KarpenterJudgement, YamlParser } from '../../karpenter/judgement.js';
import type { Attributes } from '../../terraform/values.js';
import type { Resource } from '../evaluate/resources.js';
import { bareName, isVersioned } from '../evaluate/ssm.js';
import { isFields, originsOf, plain } from '../evaluate/value.js';
import type { Exposure } from './exposure.js';

export interface Versions {
  readonly before?: Resource;
  readonly after?: Resource;
}

/** Null if the resource holds nothing of Karpenter's. */
export function karpenterChange(
  { before, after }: Versions,
  parseYaml: YamlParser,
  view: 'text' | 'shape' = 'text',
): KarpenterJudgement | null {
  const resource = after ?? before;
  if (!resource || !mayHoldManifests(resource.type)) return null;
  const attributes = (side: Resource | undefined): Attributes | null => {
    if (!side) return null;
    return isFields(side.properties) ? (plain(side.properties, view) as Attributes) : {};
  };
  const { type, id: address, defined } = resource;
  const sides = { before: attributes(before), after: attributes(after) };
  return judgeKarpenter(
    { type, address, ...sides, replaced: false, shown: defined ? undefined : 'none' },
    parseYaml,
  );
}

/** Karpenter replaces nodes whenever a node class's image changes, with or without a deploy. */
export function nodeClassExposure(resource: Resource, parseYaml: YamlParser): Exposure | null {
  const choice = karpenterChange({ before: resource, after: resource }, parseYaml, 'shape')?.after;
  if (!choice) return null;
  const ssm = originsOf(resource.properties)
    .filter((origin) => origin.kind === 'ssm')
    .find(({ spelling }) => choice.terms.some((term) => term.includes(spelling)));
  const floats = ssm ? !isVersioned(ssm.name) : choice.follows !== null;
  const source = ssm?.source ?? choice.source;
  return {
    source,
    parameter: ssm ? ssm.name && bareName(ssm.name) : choice.follows,
    floats,
    ssm,
    effect: floats ? 'nodes-roll' : source === 'unknown' ? 'unknown' : 'no-change',
    doubtCanRoll: false,
    followsCluster: choice.terms.some((term) => term.startsWith('alias=')),
  };
}
