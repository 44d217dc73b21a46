import { dayOf } from '../../core/time.js';
import { editionOf, isDeprecated } from '../../images/image.js';
import { imageCommand, type Rule } from '../rule.js';

export const imageDeprecated: Rule = (probe, { now }) => {
  const { published, mostRecent } = probe;
  if (!published?.deprecatesAt || !isDeprecated(published, now)) return null;
  return {
    kind: 'image-deprecated',
    message: `${editionOf(published)} has been deprecated since ${dayOf(published.deprecatesAt)}.`,
    impact: `It still launches by id, but a lookup by name finds ${mostRecent ? `${editionOf(mostRecent)} instead` : 'nothing'}.`,
    fix: 'An early deprecation marks a faulty image, so take another release. Otherwise, upgrade Kubernetes.',
    command: imageCommand(probe, published.id),
  };
};
