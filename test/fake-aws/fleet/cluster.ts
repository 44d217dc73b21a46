import { digest } from '../world/digest';
import type { FakeImage } from '../world/image';
import type { ClusterRecord, InstanceRecord, Resources, Tags, TemplateRecord } from './resources';

/** An image, or a bare id or `resolve:ssm:` reference. */
export type ImageLike = FakeImage | string;
export type Nodes = readonly (readonly [count: number, image: ImageLike])[];

export interface ManagedOptions {
  /** Default: two on the group's image. */
  nodes?: Nodes;
  /** Default: `AL2023_x86_64_STANDARD`, or `CUSTOM` for an image with no release version. */
  type?: string;
  /** Members of the node group, in wire names, that replace the usual ones. */
  patch?: object;
  /** Names an Auto Scaling group that does not exist. */
  withoutScalingGroup?: boolean;
}

export interface SelfManagedOptions {
  nodes?: Nodes;
  refreshes?: string[];
  /** Default for both: the cluster's `owned` tag. */
  groupTags?: Tags;
  nodeTags?: Tags;
}

const idOf = (image: ImageLike): string => (typeof image === 'string' ? image : image.id);

/** Adds groups and nodes to a cluster, tagged as AWS tags them. */
export class FakeCluster {
  readonly arn: string;
  readonly #owned: Tags;

  constructor(
    private readonly resources: Resources,
    private readonly record: ClusterRecord,
  ) {
    this.arn = record.arn;
    this.#owned = { [`kubernetes.io/cluster/${record.name}`]: 'owned' };
  }

  /** A launch template with one version for each image, and how a group refers to it. */
  template(
    name: string,
    images: (ImageLike | undefined)[],
    version = '1',
    managed = false,
  ): object {
    const template: TemplateRecord = {
      id: `lt-0${digest(this.arn + name, 16)}`,
      name,
      images: images.map((image) => image && idOf(image)),
      defaultVersion: 1,
      managed,
    };
    this.resources.templates.push(template);
    return { LaunchTemplateId: template.id, LaunchTemplateName: name, Version: version };
  }

  configuration(name: string, image: ImageLike): object {
    this.resources.configurations.set(name, idOf(image));
    return { LaunchConfigurationName: name };
  }

  managed(name: string, image: FakeImage, options: ManagedOptions = {}): this {
    const { nodes = [[2, image]], patch, withoutScalingGroup } = options;
    const custom = !image.releaseVersion;
    const scalingGroup = `eks-${name}-${digest(this.arn, 8)}`;
    this.record.nodegroups.push({
      nodegroupName: name,
      clusterName: this.record.name,
      version: /1\.\d\d(?!\d)/.exec(image.name)?.[0] ?? this.record.version,
      releaseVersion: image.releaseVersion ?? image.id,
      amiType: options.type ?? (custom ? 'CUSTOM' : 'AL2023_x86_64_STANDARD'),
      status: 'ACTIVE',
      resources: { autoScalingGroups: [{ name: scalingGroup }] },
      health: { issues: [] },
      tags: { team: 'classified' },
      ...patch,
    });
    const tags = {
      ...this.#owned,
      'eks:cluster-name': this.record.name,
      'eks:nodegroup-name': name,
    };
    if (!withoutScalingGroup) {
      const LaunchTemplateSpecification = this.template(scalingGroup, [image]);
      const Overrides = [{ InstanceType: 'm6i.large' }];
      const launch = {
        MixedInstancesPolicy: { LaunchTemplate: { LaunchTemplateSpecification, Overrides } },
      };
      this.resources.scalingGroups.push({ name: scalingGroup, tags, launch, refreshes: [] });
    }
    return this.instances(nodes, { ...tags, 'aws:autoscaling:groupName': scalingGroup });
  }

  /** `launch` is an image, which gets a template and by default two nodes, or is in wire names. */
  selfManaged(name: string, launch: ImageLike | object, options: SelfManagedOptions = {}): this {
    const image = typeof launch === 'string' || 'id' in launch ? (launch as ImageLike) : undefined;
    const { nodes = image ? [[2, image]] : [], refreshes = [] } = options;
    const { groupTags = this.#owned, nodeTags = this.#owned } = options;
    this.resources.scalingGroups.push({
      name,
      tags: groupTags,
      launch: image ? { LaunchTemplate: this.template(name, [image]) } : (launch as object),
      refreshes,
    });
    return this.instances(nodes, { ...nodeTags, 'aws:autoscaling:groupName': name });
  }

  karpenter(pool: string, nodes: Nodes): this {
    return this.instances(nodes, {
      ...this.#owned,
      'eks:eks-cluster-name': this.record.name,
      'karpenter.sh/nodepool': pool,
      'karpenter.k8s.aws/ec2nodeclass': 'default',
    });
  }

  autoMode(pool: string, nodes: Nodes): this {
    const tags = {
      ...this.#owned,
      'eks:eks-cluster-name': this.record.name,
      'eks:kubernetes-node-pool-name': pool,
      'eks:kubernetes-node-class-name': 'default',
    };
    return this.instances(nodes, tags, { managed: true });
  }

  instances(nodes: Nodes, tags: Tags, patch: Partial<InstanceRecord> = {}): this {
    const { instances } = this.resources;
    for (const [count, image] of nodes) {
      for (let made = 0; made < count; made++) {
        instances.push({
          id: `i-0${digest(`${this.arn} ${instances.length}`, 16)}`,
          imageId: idOf(image),
          architecture: typeof image === 'string' ? 'x86_64' : image.architecture,
          state: 'running',
          tags: { Name: 'node', team: 'classified', ...tags },
          managed: false,
          ...patch,
        });
      }
    }
    return this;
  }
}
