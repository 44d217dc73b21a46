/** What one account holds in one region. */
export class Resources {
  readonly clusters: ClusterRecord[] = [];
  readonly templates: TemplateRecord[] = [];
  /** Image ids by name. */
  readonly configurations = new Map<string, string>();
  readonly scalingGroups: ScalingGroupRecord[] = [];
  readonly instances: InstanceRecord[] = [];
}

export type Tags = Record<string, string>;

export interface ClusterRecord {
  name: string;
  arn: string;
  version: string;
  /** In wire names. */
  nodegroups: ({ nodegroupName: string } & Record<string, unknown>)[];
}

export interface TemplateRecord {
  id: string;
  name: string;
  /** The image of each version, from 1 on. */
  images: (string | undefined)[];
  defaultVersion: number;
  /** Made by an AWS service, and so hidden unless the request includes managed resources. */
  managed?: boolean;
}

export interface ScalingGroupRecord {
  name: string;
  tags: Tags;
  /** `LaunchTemplate`, `MixedInstancesPolicy` or `LaunchConfigurationName`, in wire names. */
  launch: object;
  /** The statuses of its instance refreshes, newest first. */
  refreshes: string[];
}

export interface InstanceRecord {
  id: string;
  imageId: string;
  architecture: string;
  state: string;
  tags: Tags;
  /** Run by Auto Mode, and so hidden unless the request includes managed resources. */
  managed: boolean;
}

/** Stands for a secret in every launch template and launch configuration. */
export const USER_DATA: string = Buffer.from('bootstrap --token hunter2').toString('base64');
