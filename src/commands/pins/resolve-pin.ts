import type { Cloud } from '../../aws/cloud.js';
import { IncompleteError } from '../../core/errors.js';
import { report } from '../../core/report.js';
import { listOf } from '../../core/words.js';
import type { Order } from '../../pins/moves/order.js';
import { planMove } from '../../pins/moves/plan.js';
import { findPin, type Lock, type Pin, regionsOf, withImages } from '../../pins/pin.js';
import { readPinRequest } from '../../pins/pin-request.js';
import type { PinResult } from '../../pins/result.js';
import { settle } from '../../pins/settle.js';
import { suggester } from '../../pins/suggest.js';
import { itemsOf } from '../support/options.js';
import { chooseRegions, type Scope, scopeOf } from '../support/scope.js';
import { requireComplete, withFailures } from '../support/survey.js';
import { explainLacks, gatherStock } from './gather.js';
import type { PinOptions } from './options.js';

export interface Pinned {
  readonly pins: readonly Pin[];
  readonly result: PinResult;
}

/** The pin that the flags describe. */
export async function resolvePin(
  cloud: Cloud,
  lock: Lock,
  name: string,
  options: PinOptions,
): Promise<Pinned> {
  const before = findPin(lock, name);
  const { select, policy, keeps, target } = readPinRequest(lock, name, {
    ...options,
    skip: itemsOf(options.skip),
  });
  const held = before?.images ?? {};
  const asked = await regionsToAsk(cloud, options, regionsOf({ images: held }), keeps);
  const order: Order = {
    select,
    policy,
    regions: asked.regions,
    // What it holds gives no head start: with --force the policy chooses afresh.
    held: {},
    forwardOnly: false,
    target: asked.regions.length > 0 ? target() : null,
  };

  const { scope, stock } = await gatherStock(asked, [order]);
  requireAll(scope, name, held);
  const move = planMove(order, stock);
  if (move.lacks.length > 0)
    requireAll(withFailures(scope, await explainLacks(scope, order, move)), name, held);

  const draft = { clusters: [], groups: [], ...before, name, select, policy };
  const after = withImages(draft, { ...held, ...move.images });
  const { outcome, findings } = settle({ before, after, order, move }, stock, suggester(options));
  return {
    pins: [after],
    result: {
      ...report('pin', cloud.source, { findings, skipped: scope.skipped }),
      lock: lock.path,
      pins: [outcome],
    },
  };
}

function requireAll(scope: Scope, name: string, held: Pin['images']): void {
  const own = scope.errors.flatMap(({ region }) => (region !== null && held[region] ? region : []));
  if (own.length > 0) {
    throw new IncompleteError(`A pin is never partial, and ${listOf(own, 3)} gave no image.`, {
      nextStep: `Mend the cause below, or drop what it holds there: eks-ami unpin ${name} -r ${own.join(',')}`,
      failures: scope.errors,
      skipped: scope.skipped,
    });
  }
  requireComplete(scope, 'A pin');
}

/** A region that the pin has is never dropped, and is asked again only if the pin is replaced. */
async function regionsToAsk(
  cloud: Cloud,
  options: PinOptions,
  held: readonly string[],
  keeps: boolean,
): Promise<Scope> {
  const named = options.allRegions || options.region !== undefined || held.length === 0;
  const scope = named ? await chooseRegions(cloud, options) : scopeOf(cloud, [], options);
  const isNew = (region: string): boolean => !held.includes(region);
  return {
    ...scope,
    regions: [...scope.regions.filter(isNew), ...(keeps ? [] : held)].sort(),
    optional: scope.optional.filter(isNew),
    skipped: scope.skipped.filter(({ region }) => isNew(region)),
  };
}
