import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Cloud } from '../../aws/cloud.js';
import type { Analysis } from '../../explain/result.js';

/** `name` is the path as the user gave it, or a word for standard input. */
export type CloudFormationInput =
  | { readonly form: 'json'; readonly name: string; readonly value: unknown }
  | { readonly form: 'text'; readonly name: string; readonly text: string }
  | { readonly form: 'assembly'; readonly name: string };

export interface CloudFormationOptions {
  /** The deployed stack of a template, or the one stack of an assembly to judge. */
  readonly stack?: string;
  readonly showSensitive?: boolean;
  /** The names of the lock file's pins, by image id and by release version. */
  readonly pins?: ReadonlyMap<string, string>;
  /** Present with `--live`. */
  readonly cloud?: Cloud;
  /** For stacks that name no region of their own. */
  readonly region?: string;
}

/** Whether a folder is a CDK cloud assembly, or an app that holds one as `cdk.out`. */
export function isAssemblyFolder(path: string): boolean {
  return [path, join(path, 'cdk.out')].some((folder) => existsSync(join(folder, 'manifest.json')));
}

export async function explainCloudFormation(
  _inputs: readonly CloudFormationInput[],
  _options: CloudFormationOptions,
): Promise<Analysis> {
  const gap = { message: 'CloudFormation is not read yet.', settledBy: '', blocking: true };
  return { impacts: [], causes: [], groups: [], gaps: [gap], failed: false, planErrors: [] };
}
