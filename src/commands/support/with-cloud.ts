import type { Cloud } from '../../aws/cloud.js';
import { EksAmiError } from '../../core/errors.js';
import type { AwsOptions } from './options.js';

/** Opens AWS, a snapshot or the demo, runs the job, saves any recording, and closes. */
export async function withCloud<Result>(
  _options: AwsOptions,
  _job: (cloud: Cloud) => Promise<Result>,
): Promise<Result> {
  throw new EksAmiError('internal', 'The AWS layer is not built yet.', { nextStep: '' });
}
