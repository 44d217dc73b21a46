import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, tempDir } from '../../support/cli';

type Values = Record<string, unknown>;

/** A file or folder of a plan that Terraform made. */
export const made = (name: string, file = 'plan.json') =>
  join(ROOT, 'fixtures/terraform-blind', name, file);

/** Writes a file in a new folder, and returns its path. */
export function saved(content: unknown, name = 'plan.json'): string {
  const path = join(tempDir(), name);
  const raw = typeof content === 'string' || Buffer.isBuffer(content);
  writeFileSync(path, raw ? content : JSON.stringify(content));
  return path;
}

export function update(address: string, before: Values, edits: Values, change: Values = {}) {
  const [type, name] = address.replace(/\[.*/s, '').split('.');
  const after = { ...before, ...edits };
  return {
    address,
    mode: 'managed',
    type,
    name,
    change: { actions: ['update'], before, after, ...change },
  };
}

export const GROUP = {
  cluster_name: 'shop',
  ami_type: 'AL2023_x86_64_STANDARD',
  version: '1.33',
  release_version: '1.33.4-20260625',
  instance_types: ['m5.large'],
  scaling_config: [{ desired_size: 3, min_size: 1, max_size: 9 }],
};

/** A managed group that takes another release. */
export const newRelease = (name: string, release = '1.33.4-20260714') =>
  update(`aws_eks_node_group.${name}`, GROUP, { release_version: release });

/** A managed group that is replaced for an edit. */
export const newInstanceType = (name: string, type = 'm6i.large', change: Values = {}) =>
  update(
    `aws_eks_node_group.${name}`,
    GROUP,
    { instance_types: [type] },
    { actions: ['delete', 'create'], replace_paths: [['instance_types']], ...change },
  );

export const newClusterRole = () =>
  update(
    'aws_eks_cluster.this',
    { name: 'shop', role_arn: 'arn:aws:iam::123456789012:role/old' },
    { role_arn: 'arn:aws:iam::123456789012:role/new' },
    { actions: ['delete', 'create'], replace_paths: [['role_arn']] },
  );

export const planOf = (changes: readonly unknown[], more: Values = {}) => ({
  format_version: '1.2',
  terraform_version: '1.15.5',
  planned_values: { root_module: {} },
  resource_changes: changes,
  configuration: { root_module: {} },
  errored: false,
  ...more,
});
