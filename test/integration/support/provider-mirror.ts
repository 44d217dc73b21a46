import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from './tools';

const REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org'];

/** `name/version/platform` of each installed provider. */
const packages = (root: string): string[][] =>
  readdirSync(root).flatMap((name) =>
    readdirSync(join(root, name)).flatMap((version) =>
      readdirSync(join(root, name, version)).map((platform) => [name, version, platform]),
    ),
  );

/**
 * Writes a mirror of the installed providers into `folder`, and returns the environment in which
 * Terraform and OpenTofu use that and never a registry.
 */
export function providerMirror(folder: string): Record<string, string> {
  const installed = join(tool('providers'), 'registry.terraform.io/hashicorp');
  for (const registry of REGISTRIES) {
    for (const parts of packages(installed)) {
      // Only the last folder of a mirror's path may be a link.
      const link = join(folder, registry, 'hashicorp', ...parts);
      mkdirSync(join(link, '..'), { recursive: true });
      symlinkSync(join(installed, ...parts), link);
    }
  }
  const config = join(folder, 'cli.tfrc');
  writeFileSync(
    config,
    `provider_installation {\n  filesystem_mirror {\n    path = ${JSON.stringify(folder)}\n  }\n}\n`,
  );
  return {
    TF_CLI_CONFIG_FILE: config,
    TF_IN_AUTOMATION: '1',
    TF_INPUT: '0',
    CHECKPOINT_DISABLE: '1',
  };
}
