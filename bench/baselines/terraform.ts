import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { providerMirror } from '../../test/integration/support/provider-mirror';
import { tool } from '../../test/integration/support/tools';
import type { Bench } from '../harness/bench';
import type { Command } from '../harness/command';
import { checkAnswers, type Lookups, ownerIn } from './lookups';

const newest = (name: string, owner: string): string => `
data "aws_ami" "${name}" {
  for_each    = var.owners
  region      = each.key
  owners      = [${owner}]
  most_recent = true
  filter {
    name   = "name"
    values = [var.pattern]
  }
}`;

// One provider serves every region, which is Terraform's fastest way to do this.
const CONFIGURATION = `
variable "owners" { type = map(string) }
variable "parameter" { type = string }
variable "pattern" { type = string }

provider "aws" {
  region                      = "us-east-1"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
}

data "aws_ssm_parameter" "by_ssm" {
  for_each = var.owners
  region   = each.key
  name     = var.parameter
}
${newest('by_owner', 'each.value')}
${newest('by_alias', '"amazon"')}

output "found" {
  value = jsonencode({ for region, _ in var.owners : region => [
    data.aws_ssm_parameter.by_ssm[region].insecure_value,
    data.aws_ami.by_owner[region].id,
    data.aws_ami.by_alias[region].id,
  ] })
}
`;

/** A plan that only reads data sources. `init` is not timed. */
export function terraformBaseline(lookups: Lookups, bench: Bench): Command {
  const { regions, parameter, namePattern: pattern } = lookups;
  const cwd = bench.tempDir();
  const program = tool('terraform');
  const env = { ...lookups.aws.env, ...providerMirror(bench.tempDir()) };
  const owners = Object.fromEntries(regions.map((region) => [region, ownerIn(lookups, region)]));
  writeFileSync(join(cwd, 'main.tf'), CONFIGURATION);
  writeFileSync(join(cwd, 'terraform.tfvars.json'), JSON.stringify({ owners, parameter, pattern }));
  execFileSync(program, ['init'], { cwd, env: { ...env, HOME: cwd } });
  return {
    program,
    args: ['plan', '-no-color'],
    cwd,
    env,
    check(stdout: string): void {
      const entries = [...stdout.matchAll(/([a-z]+-[a-z]+-\d) += \[([^\]]*)\]/g)];
      const found = entries.map(([, region, list]) => [region, list?.match(/ami-\w+/g)]);
      checkAnswers(lookups, Object.fromEntries(found));
    },
  };
}
