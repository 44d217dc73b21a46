import { type Env, run } from '../../support/cli';
import { tool } from './tools';

/** Runs the AWS CLI with JSON output, by default in us-east-1. A string is split at spaces. */
export function awsCli(args: string | readonly string[], env: Env) {
  return run(tool('aws'), typeof args === 'string' ? args.split(' ') : args, {
    env: { AWS_REGION: 'us-east-1', AWS_DEFAULT_OUTPUT: 'json', AWS_PAGER: '', ...env },
  });
}
