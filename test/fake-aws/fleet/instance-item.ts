import type { InstanceRecord } from './resources';

const STATE_CODES: Record<string, number> = {
  pending: 0,
  running: 16,
  terminated: 48,
  stopped: 80,
};
const GROUPS = [{ groupId: 'sg-0123456789abcdef0', groupName: 'eks-cluster-sg' }];
const NETWORK = { subnetId: 'subnet-0123456789abcdef0', vpcId: 'vpc-0123456789abcdef0' };
/** The VPC CNI keeps further addresses on a node for its pods. */
const ADDRESSES_PER_NODE = 6;

const address = (host: number): object => ({
  privateIpAddress: `10.0.0.${host}`,
  privateDnsName: `ip-10-0-0-${host}.ec2.internal`,
});

/** The members that EC2 sends, so that a reply is about as long to parse as a real one. */
export function instanceItem(instance: InstanceRecord, account: string, launchTime: Date): object {
  const { id, imageId, architecture, state, tags, managed } = instance;
  const serial = id.slice(2);
  const attachment = { status: 'attached', attachTime: launchTime, deleteOnTermination: true };
  return {
    instanceId: id,
    imageId,
    instanceState: { code: STATE_CODES[state], name: state },
    ...address(1),
    amiLaunchIndex: 0,
    instanceType: architecture === 'arm64' ? 'm7g.large' : 'm6i.large',
    launchTime,
    placement: { availabilityZone: 'zone-a', tenancy: 'default' },
    monitoring: { state: 'disabled' },
    ...NETWORK,
    sourceDestCheck: true,
    groupSet: GROUPS,
    architecture,
    rootDeviceType: 'ebs',
    rootDeviceName: '/dev/xvda',
    blockDeviceMapping: [
      { deviceName: '/dev/xvda', ebs: { volumeId: `vol-${serial}`, ...attachment } },
    ],
    virtualizationType: 'hvm',
    clientToken: `fleet-${serial}`,
    tagSet: Object.entries(tags).map(([key, value]) => ({ key, value })),
    hypervisor: 'xen',
    networkInterfaceSet: [
      {
        networkInterfaceId: `eni-${serial}`,
        ...NETWORK,
        ownerId: account,
        status: 'in-use',
        macAddress: '02:00:00:00:00:01',
        ...address(1),
        sourceDestCheck: true,
        groupSet: GROUPS,
        attachment: { attachmentId: `eni-attach-${serial}`, deviceIndex: 0, ...attachment },
        privateIpAddressesSet: Array.from({ length: ADDRESSES_PER_NODE }, (_, at) => ({
          ...address(at + 1),
          primary: at === 0,
        })),
        interfaceType: 'interface',
      },
    ],
    iamInstanceProfile: {
      arn: `arn:aws:iam::${account}:instance-profile/nodes`,
      id: 'AIPAEXAMPLE',
    },
    ebsOptimized: true,
    enaSupport: true,
    cpuOptions: { coreCount: 1, threadsPerCore: 2 },
    capacityReservationSpecification: { capacityReservationPreference: 'open' },
    hibernationOptions: { configured: false },
    metadataOptions: {
      state: 'applied',
      httpTokens: 'required',
      httpPutResponseHopLimit: 2,
      httpEndpoint: 'enabled',
      instanceMetadataTags: 'disabled',
    },
    enclaveOptions: { enabled: false },
    platformDetails: 'Linux/UNIX',
    usageOperation: 'RunInstances',
    usageOperationUpdateTime: launchTime,
    maintenanceOptions: { autoRecovery: 'default' },
    currentInstanceBootMode: 'uefi',
    operator: { managed, principal: managed ? 'eks.amazonaws.com' : undefined },
  };
}
