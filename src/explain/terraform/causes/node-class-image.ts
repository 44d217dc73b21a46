import { lookupBehind } from '../graph/lookups.js';
import { karpenterOf } from '../graph/manifests.js';
import { type ChangeDetector, type Lead, linkTo, startsAt } from '../trace/lead.js';
import { edited } from './config-changed.js';
import { fromLookup } from './lookup-moved.js';
import { pinHolding, pinRoot } from './pin-moved.js';

/** A change of a Karpenter manifest, told by its fields in place of its text. */
export const nodeClassImage: ChangeDetector = (resource, change, tracer) => {
  const { graph, secrets } = tracer;
  const judgement = karpenterOf(graph, resource);
  if (!judgement || judgement.changes.length === 0 || (change.unknown && !judgement.onlyImage))
    return [];
  const show = (text: string | null): string | null => text && secrets.scrub(text);
  const shown = judgement.changes.map((it) => ({ ...it, from: show(it.from), to: show(it.to) }));
  const link = linkTo(resource, { shown });
  const old = judgement.before?.values ?? [];
  const added = (judgement.after?.values ?? []).filter((value) => !old.includes(value));
  const pins = added.map((value) => pinHolding(graph, resource, value));
  if (judgement.onlyImage && pins[0] && pins.every(Boolean))
    return startsAt(pinRoot(resource, pins[0]), link);
  const perValue = added.map((after): readonly Lead[] => {
    const lookup = lookupBehind(graph, resource, change.attribute, after);
    return lookup
      ? fromLookup(lookup, resource, { ...change, before: undefined, after }, tracer)
      : [];
  });
  const moved = perValue.flat().map((lead) => ({ ...lead, path: [...lead.path, link] }));
  const explainsAll =
    judgement.onlyImage && moved.length > 0 && perValue.every((leads) => leads.length > 0);
  return explainsAll ? moved : [...moved, ...startsAt(edited(resource), link)];
};
