import { isOldEnough, type Policy, releasesIn } from '../images/choose.js';
import type { FamilyName } from '../images/families/family.js';
import type { Image } from '../images/image.js';
import { lookupOf } from '../images/lookup.js';
import { imageOfRelease, type Offer } from '../images/offer.js';
import { expiryOf } from './lifetime.js';
import { objectionFor } from './moves/objection.js';
import { type Pin, regionsOf } from './pin.js';
import { offersIn, type Stock } from './stock.js';

/**
 * The newest release about which `check` would find nothing in any region of the pin. One that is
 * too young for the policy counts only if there is no other.
 */
export function lastGoodOf(pin: Pin, stock: Stock): string | null {
  const offers = offersIn(stock, regionsOf(pin), pin.select);
  if (offers.length < regionsOf(pin).length) return null;
  const family = lookupOf(pin.select).series?.type.family.name;
  const newest = (policy: Policy): string | undefined =>
    family
      ? newestRelease(pin, offers, family, policy, stock.now)
      : newestName(pin, offers, policy, stock.now);
  return newest(pin.policy) ?? newest({ ...pin.policy, minAge: null }) ?? null;
}

function isSound(image: Image | undefined, offer: Offer, now: Date): boolean {
  return (
    image !== undefined &&
    expiryOf(image, now) === null &&
    offer.records.get(image.id)?.allowed !== false
  );
}

function newestRelease(
  pin: Pin,
  answered: readonly Offer[],
  family: FamilyName,
  policy: Policy,
  now: Date,
): string | undefined {
  // Where SSM recommends nothing, nothing newer than the pin is known to be good.
  const offers = answered.map((offer) => ({
    ...offer,
    recommendedRelease: offer.recommendedRelease ?? pin.images[offer.region]?.release ?? null,
  }));
  return releasesIn(offers).find(
    (release) =>
      objectionFor(release, { family, offers, now }, policy, pin.images) === null &&
      offers.every((offer) => isSound(imageOfRelease(offer, release), offer, now)),
  );
}

function newestName(
  pin: Pin,
  offers: readonly Offer[],
  policy: Policy,
  now: Date,
): string | undefined {
  const good = offers.map((offer) =>
    offer.images
      .filter((image) => isSound(image, offer, now))
      .filter(
        ({ id, createdAt }) =>
          id === pin.images[offer.region]?.id || isOldEnough(createdAt, policy, now),
      )
      .map(({ name }) => name),
  );
  return good[0]?.find((name) => good.every((names) => names.includes(name)));
}
