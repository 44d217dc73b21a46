import type { Call, Service } from '../http/service';
import { ACCOUNT } from '../world/identities';
import { partitionOf } from '../world/regions';
import { autoScaling } from './auto-scaling';
import { FakeCluster } from './cluster';
import { ec2Instances } from './ec2-instances';
import { eks } from './eks';
import { Resources } from './resources';

export interface ClusterOptions {
  /** Defaults: us-east-1, the caller's account, 1.33. */
  region?: string;
  account?: string;
  version?: string;
}

/** Clusters and their nodes. Pass `services` to the endpoint, which empties it at each reset. */
export class Fleet {
  readonly services: Service[];
  readonly #resources = new Map<string, Resources>();

  constructor() {
    const resourcesOf = ({ account, region }: Call): Resources => this.#in(account, region);
    this.services = [
      { ...eks(resourcesOf), reset: () => this.#resources.clear() },
      autoScaling(resourcesOf),
      ec2Instances(resourcesOf),
    ];
  }

  cluster(name: string, options: ClusterOptions = {}): FakeCluster {
    const { region = 'us-east-1', account = ACCOUNT, version = '1.33' } = options;
    const arn = `arn:${partitionOf(region)}:eks:${region}:${account}:cluster/${name}`;
    const record = { name, arn, version, nodegroups: [] };
    const resources = this.#in(account, region);
    resources.clusters.push(record);
    return new FakeCluster(resources, record);
  }

  #in(account: string, region: string): Resources {
    const resources = this.#resources.get(`${account} ${region}`) ?? new Resources();
    this.#resources.set(`${account} ${region}`, resources);
    return resources;
  }
}
