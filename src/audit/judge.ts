import { groupBy } from '../core/collections.js';
import type { Probe } from './probe.js';
import { AUDIT_KINDS, type AuditEntry, type AuditFinding } from './result.js';
import type { Observation, Rule } from './rule.js';
import { aliasMissing } from './rules/alias-missing.js';
import { aliasOtherOwner } from './rules/alias-other-owner.js';
import { imageDeprecated } from './rules/image-deprecated.js';
import { imageNotAllowed } from './rules/image-not-allowed.js';
import { lookalike } from './rules/lookalike.js';
import { newerThanRecommended } from './rules/newer-than-recommended.js';
import { notPublished } from './rules/not-published.js';
import { ownerDiffers } from './rules/owner-differs.js';
import { ownerIdEmpty } from './rules/owner-id-empty.js';
import { ownerUnexpected } from './rules/owner-unexpected.js';
import { regionBehind } from './rules/region-behind.js';
import { ssmImageInvisible } from './rules/ssm-image-invisible.js';
import { ssmMissing } from './rules/ssm-missing.js';

const RULES: readonly Rule[] = [
  aliasMissing,
  aliasOtherOwner,
  ownerIdEmpty,
  imageNotAllowed,
  ssmImageInvisible,
  ssmMissing,
  notPublished,
  newerThanRecommended,
  regionBehind,
  imageDeprecated,
  ownerUnexpected,
  lookalike,
  ownerDiffers,
];

interface Judged {
  readonly probe: Probe;
  readonly observations: readonly Observation[];
}

/** Applies every rule to every probe. The entries keep the order of the probes. */
export function judge(
  probes: readonly Probe[],
  now: Date,
): { results: AuditEntry[]; findings: AuditFinding[] } {
  const peersOf = groupBy(probes, ({ lookup }) => lookup.label);
  const judged = probes.map((probe): Judged => {
    const context = { peers: peersOf.get(probe.lookup.label) ?? [], now };
    return { probe, observations: RULES.flatMap((rule) => rule(probe, context) ?? []) };
  });
  return { results: judged.map(toEntry), findings: merged(judged.flatMap(toFindings)) };
}

function toEntry({ probe, observations }: Judged): AuditEntry {
  const { region, lookup, bySsm, byOwnerId, byOwnerAlias } = probe;
  return {
    region,
    kubernetesVersion: lookup.series?.kubernetesVersion ?? null,
    amiType: lookup.series?.type.name ?? null,
    bySsm,
    byOwnerId,
    byOwnerAlias,
    kinds: observations.map(({ kind }) => kind),
  };
}

function toFindings({ probe, observations }: Judged): AuditFinding[] {
  return observations.map(({ everywhere, ...observation }) => ({
    ...observation,
    severity: AUDIT_KINDS[observation.kind].severity,
    region: everywhere ? undefined : probe.region,
    kubernetesVersion: probe.lookup.series?.kubernetesVersion,
    amiType: probe.lookup.series?.type.name,
  }));
}

/** What holds for an owner is said once, however many types and versions it publishes. */
function merged(findings: readonly AuditFinding[]): AuditFinding[] {
  const groups = groupBy(findings, ({ kind, region, message }) => `${kind} ${region} ${message}`);
  return [...groups.values()].map((alike) => {
    const shared = (key: 'kubernetesVersion' | 'amiType'): string | undefined =>
      alike.every((finding) => finding[key] === alike[0][key]) ? alike[0][key] : undefined;
    return {
      ...alike[0],
      kubernetesVersion: shared('kubernetesVersion'),
      amiType: shared('amiType'),
    };
  });
}
