import { EksAmiError, type Failure } from '../core/errors.js';
import { report } from '../core/report.js';
import { findingsOf, type Remark } from '../pins/findings.js';
import { examine } from '../pins/health.js';
import type { Order } from '../pins/moves/order.js';
import { orderOf } from '../pins/moves/order.js';
import { planMove } from '../pins/moves/plan.js';
import { availableRemarks, pendingRemarks } from '../pins/moves/remarks.js';
import { followedTarget } from '../pins/moves/targets.js';
import { editionReached, outcomeOf } from '../pins/outcome.js';
import { type Lock, type Pin, regionsOf, selectPins } from '../pins/pin.js';
import type { CheckResult } from '../pins/result.js';
import { suggester } from '../pins/suggest.js';
import { explainLacks, gatherStock } from './pins/gather.js';
import { type LockOptions, readLock } from './support/lock.js';
import { type AwsOptions, itemsOf, type List } from './support/options.js';
import { scopeOf } from './support/scope.js';
import { withCloud } from './support/with-cloud.js';

export interface CheckOptions extends AwsOptions, LockOptions {
  /** The pins to check. The default is all. */
  readonly pins?: List;
}

/** Compares the lock file with AWS. It writes nothing. */
export function check(options: CheckOptions = {}): Promise<CheckResult> {
  return withCloud(options, async (cloud) => {
    const lock = readLock(options, cloud.source);
    const suggest = suggester(options);
    const asked = selectPins(lock, itemsOf(options.pins)).map((pin) => ({
      pin,
      ...nextOrder(lock, pin),
    }));
    const { scope, stock } = await gatherStock(
      scopeOf(
        cloud,
        asked.flatMap(({ pin }) => regionsOf(pin)),
        options,
      ),
      asked.map(({ order }) => order),
    );

    const checked = asked.map(async ({ pin, order, obstacle }) => {
      const move = planMove(order, stock);
      const outcome = outcomeOf(pin, pin, stock, move.passedOver);
      const health = examine(pin, stock, outcome.lastGood, suggest);
      const unknown = (failures: readonly Failure[]) => ({
        outcome,
        remarks: [...health, ...failures.map(updateUnknown)],
      });
      // What the silent regions have decides whether there is an update.
      if (outcome.unchecked.length > 0) return unknown([]);
      if (obstacle) return unknown([obstacle]);
      const pending = pendingRemarks(move, order);
      if (move.lacks.length > 0 && pending.length === 0)
        return unknown(await explainLacks(scope, order, move));
      const next = { ...pin.images, ...move.images };
      return {
        outcome: { ...outcome, to: editionReached(pin.images, next) },
        remarks: [...health, ...availableRemarks(pin, next, stock.now, suggest), ...pending],
      };
    });
    const results = await Promise.all(checked);
    return {
      ...report('check', cloud.source, {
        findings: results.flatMap(({ outcome, remarks }) => findingsOf(outcome.name, remarks)),
        errors: scope.errors,
      }),
      lock: lock.path,
      pins: results.map(({ outcome }) => outcome),
    };
  });
}

/** What `update NAME` would ask. A leader with no release to give does not stop the check. */
function nextOrder(lock: Lock, pin: Pin): { order: Order; obstacle?: Failure } {
  try {
    return { order: orderOf(pin, followedTarget(lock, pin)) };
  } catch (error) {
    if (!(error instanceof EksAmiError)) throw error;
    return { order: orderOf(pin, null), obstacle: error.toFailure() };
  }
}

function updateUnknown({ region, message, nextStep }: Failure): Remark {
  return {
    kind: 'update-unknown',
    region: region ?? undefined,
    message,
    impact:
      'So nothing tells whether this pin is current or was rolled back, and "update" cannot move it.',
    fix: nextStep,
  };
}
