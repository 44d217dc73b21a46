import { outOfBandVersion } from '../causes/out-of-band.js';
import { type Change, changeOf } from '../changes.js';
import { type LaunchLink, launchLinkOf, makesVersion } from '../graph/launch.js';
import { MANAGED_GROUP } from '../graph/types.js';
import type { Resource } from '../model.js';
import { valueAt } from '../values.js';
import { needsJson } from './doubts.js';
import { drivingChanges } from './driving.js';
import { type ChangeDetector, type Lead, outcomeOf, type Tracer } from './lead.js';

/** A group that changes because its launch template or launch configuration does. */
export const throughLaunchSettings: ChangeDetector = (group, change, tracer) => {
  const link = launchLinkOf(tracer.graph, group, change);
  if (!link) return [];
  const perSettings = link.settings.map((settings) => leadsFrom(settings, link, change, tracer));
  if (new Set(perSettings.map(outcomeOf)).size < 2) return perSettings.flat();
  const doubt = needsJson(
    tracer.graph,
    `The input does not say which launch template ${group.address} uses.`,
  );
  return perSettings.flat().map((lead) => ({ ...lead, outcome: 'unsure', doubt }));
};

/** Why a template gets a new version. The outcome is `same` if it only seems to. */
export function newVersionLeads(template: Resource, tracer: Tracer): readonly Lead[] {
  if (template.action !== 'update')
    return template.action === 'none' ? [] : tracer.ofResource(template);
  const versioned = drivingChanges(tracer.graph, template).filter(makesVersion);
  const leads: readonly Lead[] =
    versioned.length > 0
      ? tracer.ofChanges(template, versioned)
      : tracer.ofResource(template).map((lead) => ({ ...lead, outcome: 'same' }));
  if (template.shown === 'all' || template.shown === 'changes') return leads;
  const doubt = needsJson(
    tracer.graph,
    `The input does not show all that changes in ${template.address}.`,
  );
  return leads.map((lead) =>
    lead.outcome === 'same' ? { ...lead, outcome: 'unsure', doubt } : lead,
  );
}

function leadsFrom(
  settings: Resource,
  link: LaunchLink,
  change: Change,
  tracer: Tracer,
): readonly Lead[] {
  if (['create', 'replace'].includes(settings.action)) return tracer.ofResource(settings);
  const alias = link.group.type === MANAGED_GROUP && change.after === '$Latest';
  if (!change.unknown && !alias) {
    const chosen = changeOf(settings, 'default_version');
    const isChosen = chosen && String(chosen.after) === String(change.after);
    return isChosen
      ? tracer.ofChanges(settings, [chosen])
      : outOfBandVersion(settings, change, tracer);
  }
  const leads = newVersionLeads(settings, tracer);
  const latest = valueAt(settings.before, 'latest_version');
  const running = link.version.before;
  if (typeof latest !== 'number' || typeof running !== 'string' || running === String(latest))
    return leads;
  // The group moves to the latest version even if this plan adds none.
  const behind = `${link.group.address} is not on version ${latest}, the template's latest, and moves to it.`;
  return leads.map((lead) =>
    lead.outcome === 'differs'
      ? lead
      : {
          ...lead,
          outcome: 'differs',
          root: { ...lead.root, evidence: [...(lead.root.evidence ?? []), behind] },
        },
  );
}
