import { EC2 } from '@aws-sdk/client-ec2';
import { SSM } from '@aws-sdk/client-ssm';
import { STS } from '@aws-sdk/client-sts';
import type { FakeAws } from './fake-aws';
import type { Keys } from './world/identities';

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const TESTING: Keys = { accessKeyId: 'testing', secretAccessKey: 'testing' };

/** The real SDK's clients, without retries, for the fake's own tests. */
export function clients(aws: FakeAws, region = 'us-east-1', credentials: Keys = TESTING) {
  const config = { endpoint: aws.url, region, credentials, maxAttempts: 1 };
  return { ec2: new EC2(config), ssm: new SSM(config), sts: new STS(config) };
}
