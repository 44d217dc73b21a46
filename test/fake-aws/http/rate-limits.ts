import type { Call } from './service';

interface Rate {
  burst: number;
  perSecond: number;
  /** One bucket for all the service's actions, rather than one each. */
  shared: boolean;
}

const RATES: Record<string, Rate> = {
  ec2: { burst: 100, perSecond: 20, shared: false },
  ssm: { burst: 40, perSecond: 40, shared: true },
};

/** Token buckets for each account and region. */
export class RateLimits {
  readonly #buckets = new Map<string, { tokens: number; at: number }>();

  admits(
    { account, region, service, action }: Pick<Call, 'account' | 'region' | 'service' | 'action'>,
    at: number,
  ): boolean {
    const rate = RATES[service];
    if (!rate) return true;
    const key = `${account} ${region} ${service} ${rate.shared ? '' : action}`;
    const last = this.#buckets.get(key) ?? { tokens: rate.burst, at };
    const tokens = Math.min(rate.burst, last.tokens + ((at - last.at) / 1000) * rate.perSecond);
    this.#buckets.set(key, { tokens: tokens >= 1 ? tokens - 1 : tokens, at });
    return tokens >= 1;
  }
}
