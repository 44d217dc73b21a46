import type { DriftFinding } from '../result.js';
import type { Rule, Subject } from '../subject.js';
import { imageFloating } from './image-floating.js';
import { imageGone } from './image-gone.js';
import { nodesBehind } from './nodes-behind.js';
import { nodesMixed } from './nodes-mixed.js';
import { nodesOffPin } from './nodes-off-pin.js';
import { nodesOffTemplate } from './nodes-off-template.js';
import { nodesUpdating } from './nodes-updating.js';
import { notChecked } from './not-checked.js';
import { ownerUntrusted } from './owner-untrusted.js';
import { pinAmbiguous } from './pin-ambiguous.js';
import { templateOffPin } from './template-off-pin.js';
import { versionSkew } from './version-skew.js';

/** The most pressing first. */
const RULES: readonly Rule[] = [
  imageGone,
  nodesOffPin,
  ownerUntrusted,
  templateOffPin,
  imageFloating,
  nodesMixed,
  nodesOffTemplate,
  versionSkew,
  pinAmbiguous,
  notChecked,
  nodesBehind,
];

export function findingsOf(subject: Subject): DriftFinding[] {
  if (subject.update !== null) return nodesUpdating(subject);
  // AWS chooses these images and replaces these nodes, so there is nothing for a user to act on.
  if (subject.kind === 'auto-mode') return [];
  return RULES.flatMap((rule) => rule(subject));
}
