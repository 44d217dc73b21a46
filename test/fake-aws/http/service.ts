import type { IncomingHttpHeaders } from 'node:http';
import type { Partition } from '../world/regions';
import type { World } from '../world/world';
import type { Page } from './paging';

export type Protocol = 'ec2' | 'query' | 'json' | 'rest-json';

// biome-ignore lint/suspicious/noExplicitAny: each action knows the shape of its own input
export type Input = Record<string, any>;

/** One request, as an action sees it. */
export interface Call {
  service: string;
  action: string;
  region: string;
  partition: Partition;
  account: string;
  accessKeyId: string;
  callerArn: string;
  /**
   * In the names used on the wire. Query keys are unflattened (`Filter.1.Value.1` is
   * `Filter[0].Value[0]`, `Names.member.1` is `Names[0]`) and their values are strings.
   */
  input: Input;
  headers: IncomingHttpHeaders;
  world: World;
  /** The page after `token`, cut short or left empty if the test asked for that. */
  page<T>(items: readonly T[], token: string | undefined, limit?: number | string): Page<T>;
}

/** Returns the reply's members in their wire names, or throws an `AwsError`. */
export type Action = (call: Call) => object;

export interface Service {
  /** The signing name: `ec2`, `eks`, `autoscaling`. Services of one name are merged. */
  name: string;
  protocol: Protocol;
  actions: Record<string, Action>;
  /** For `rest-json`: `{ 'GET /clusters/{name}': 'DescribeCluster' }`. */
  routes?: Record<string, string>;
  /** Actions whose reply depends only on the request and the world's revision. */
  cached?: string[];
  /** Forgets a test's state. */
  reset?(): void;
}

export class AwsError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status: number = 400,
  ) {
    super(message);
  }
}
