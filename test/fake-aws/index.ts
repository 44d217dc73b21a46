export { type FakeAws, type FakeAwsOptions, startFakeAws } from './fake-aws';
export { AwsError, type Call, type Service } from './http/service';
export { ACCOUNT } from './world/identities';
export type { FakeImage } from './world/image';
export { COMMERCIAL_REGIONS } from './world/regions';
export { AMI_TYPES } from './world/series';
export { STRANGER } from './world/world';
