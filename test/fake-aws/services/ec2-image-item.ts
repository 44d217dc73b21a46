import type { FakeImage } from '../world/image';

function volume(deviceName: string, volumeSize: number, image: FakeImage): object {
  const snapshotId = `snap-${image.id.slice(4, -2)}${volumeSize.toString(16).padStart(2, '0')}`;
  return {
    deviceName,
    ebs: { snapshotId, volumeSize, deleteOnTermination: true, volumeType: 'gp3', encrypted: false },
  };
}

function blockDevices(image: FakeImage, windows: boolean): object[] {
  if (windows) return [volume('/dev/sda1', 50, image)];
  if (image.name.startsWith('bottlerocket'))
    return [volume('/dev/xvda', 2, image), volume('/dev/xvdb', 20, image)];
  return [volume('/dev/xvda', 20, image)];
}

/** Every member that EC2 sends, so that a reply is as long to parse as a real one. */
export function imageItem(image: FakeImage, account: string, allowed: boolean | undefined): object {
  const windows = image.name.startsWith('Windows');
  const tags = image.ownerId === account ? image.tags : undefined;
  return {
    imageId: image.id,
    imageLocation: `${image.ownerAlias ?? image.ownerId}/${image.name}`,
    imageState: image.state,
    imageOwnerId: image.ownerId,
    creationDate: image.createdAt,
    isPublic: image.public,
    architecture: image.architecture,
    imageType: 'machine',
    platform: windows ? 'windows' : undefined,
    sriovNetSupport: 'simple',
    imageOwnerAlias: image.ownerAlias,
    name: image.name,
    description: image.description || undefined,
    rootDeviceType: 'ebs',
    rootDeviceName: windows ? '/dev/sda1' : '/dev/xvda',
    blockDeviceMapping: blockDevices(image, windows),
    virtualizationType: 'hvm',
    tagSet: tags && Object.entries(tags).map(([key, value]) => ({ key, value })),
    hypervisor: 'xen',
    enaSupport: true,
    platformDetails: windows ? 'Windows' : 'Linux/UNIX',
    usageOperation: windows ? 'RunInstances:0002' : 'RunInstances',
    bootMode: image.architecture === 'arm64' ? 'uefi' : 'uefi-preferred',
    imdsSupport: 'v2.0',
    deprecationTime: image.deprecatesAt,
    deregistrationProtection: 'disabled',
    imageAllowed: allowed,
    sourceImageId: image.sourceImageId,
    sourceImageRegion: image.sourceImageRegion,
    freeTierEligible: true,
  };
}
