import { expect, it } from 'vitest';
import { eksAmi, type Run } from '../support/cli';
import { REGION, ROLE, useMotoFleet } from './drift/moto-fleet';
import { workspace } from './support/terraform';

const { moto, world, releases, subnets, cluster } = await useMotoFleet();
const [first] = releases;

/** A managed and a self-managed group on the pin. */
const configuration = (instanceType = 'm5.large') => `
variable "eks_amis" {}

locals {
  ami     = var.eks_amis["${REGION}"]
  subnets = ${JSON.stringify(subnets)}
}

resource "aws_eks_node_group" "managed" {
  cluster_name    = "prod"
  node_group_name = "managed"
  node_role_arn   = "${ROLE}"
  subnet_ids      = local.subnets
  ami_type        = local.ami.ami_type
  version         = local.ami.kubernetes_version
  release_version = local.ami.release_version
  scaling_config {
    min_size     = 2
    max_size     = 2
    desired_size = 2
  }
  # Moto gives a group that has no key a made-up one.
  remote_access {
    ec2_ssh_key = "nodes"
  }
}

resource "aws_launch_template" "own" {
  name          = "own"
  image_id      = local.ami.id
  instance_type = "${instanceType}"
}

resource "aws_autoscaling_group" "own" {
  name                      = "own"
  min_size                  = 2
  max_size                  = 2
  vpc_zone_identifier       = [local.subnets[0]]
  wait_for_capacity_timeout = "0"
  launch_template {
    id      = aws_launch_template.own.id
    version = aws_launch_template.own.latest_version
  }
  instance_refresh {
    strategy = "Rolling"
  }
  tag {
    key                 = "kubernetes.io/cluster/prod"
    value               = "owned"
    propagate_at_launch = true
  }
}
`;

async function publish() {
  const image = world.image({ release: world.publish() });
  await moto.addImage(REGION, image);
  await moto.putParameter(REGION, world.parameterName(), image.id);
  return image;
}

/** The provider writes an unset string as null in one place and as "" in another. */
const spelled = (value: unknown) => JSON.stringify(value, (_, part) => (part === '' ? null : part));

/** By address, each attribute that changes to a known value, as `[before, after]`. */
function changesIn({ json }: Run) {
  const changed = json.resource_changes.filter(({ change }) => change.actions[0] !== 'no-op');
  return Object.fromEntries(
    changed.map(({ address, change: { actions, before, after, after_unknown } }) => {
      const keys = Object.keys(after).filter(
        (key) =>
          !JSON.stringify(after_unknown[key] ?? false).includes('true') &&
          spelled(before[key]) !== spelled(after[key]),
      );
      const values = keys.map((key) => [key, [before[key], after[key]]]);
      return [address, { actions, ...Object.fromEntries(values) }];
    }),
  );
}

it('keeps the plan empty when AWS publishes an image, until update moves the pin', async () => {
  const tf = await workspace({ 'main.tf': configuration() }, { env: moto.env });
  const run = (args: string, stdin?: string) => eksAmi(args, { cwd: tf.dir, env: tf.env, stdin });
  async function record(command: string) {
    for (const args of [command, 'export -o tfvars-json --out-file amis.auto.tfvars.json']) {
      const { code, text } = await run(args);
      expect(code, text).toBe(0);
    }
  }
  await cluster('prod');
  await record('pin -k 1.33');
  await tf.apply();

  const next = await publish();
  expect((await run('resolve -k 1.33 -o id')).stdout).toBe(`${next.id}\n`);
  await record('pin -k 1.33');
  const held = await tf.plan();
  expect(changesIn(held)).toEqual({});
  expect((await run('explain - -o json', held.stdout)).json.verdict).toBe('no-change');
  const checked = await run('check -o json');
  expect(checked.code).toBe(0);
  expect(checked.json.pins).toMatchObject([{ from: first.release, to: next.release }]);

  await record('update');
  const moved = await tf.plan();
  expect(changesIn(moved)).toEqual({
    'aws_eks_node_group.managed': {
      actions: ['update'],
      release_version: [first.releaseVersion, next.releaseVersion],
    },
    'aws_launch_template.own': { actions: ['update'], image_id: [first.id, next.id] },
    'aws_autoscaling_group.own': { actions: ['update'] },
  });
  const stopped = await run('explain - -o json', moved.stdout);
  expect([stopped.code, stopped.json.verdict]).toEqual([2, 'nodes-roll']);
  expect(new Set(stopped.json.causes.map(({ kind }) => kind))).toEqual(new Set(['pin-moved']));
  const allowed = await run('explain - --allow pin-moved', moved.stdout);
  expect(allowed.code, allowed.text).toBe(0);

  // Another change that rides along with the update is still stopped.
  tf.write({ 'main.tf': configuration('m5.xlarge') });
  expect((await run('explain - --allow pin-moved', (await tf.plan()).stdout)).code).toBe(2);
});
