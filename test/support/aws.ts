import { afterAll, beforeEach } from 'vitest';
import { type FakeAwsOptions, startFakeAws } from '../fake-aws';
import { eksAmi, type RunOptions } from './cli';

/** A fake AWS for one test file, reset before each test. `aws.run` is the CLI, pointed at it. */
export async function useFakeAws(options?: FakeAwsOptions) {
  const aws = await startFakeAws(options);
  beforeEach(() => aws.reset());
  afterAll(() => aws.close());
  const run = (args: string | readonly string[], more: RunOptions = {}) =>
    eksAmi(args, { ...more, env: { ...aws.env, ...more.env } });
  return Object.assign(aws, { run });
}
