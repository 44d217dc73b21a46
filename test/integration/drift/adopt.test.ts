import { expect, it } from 'vitest';
import { kinds } from '../../drift/support';
import { workspace } from '../support/terraform';
import { REGION, ROLE, useMotoFleet } from './moto-fleet';

const { moto, world, scaling, releases, subnets, cluster, newVersion, run } = await useMotoFleet();
const [, previous, oldest] = releases;

/** A managed group and two self-managed ones, whose images are these expressions. */
const configuration = (workers: string, batch: string, own: string) => `
resource "aws_eks_node_group" "workers" {
  cluster_name    = "prod"
  node_group_name = "workers"
  node_role_arn   = "${ROLE}"
  subnet_ids      = ${JSON.stringify(subnets)}
  ami_type        = "AL2023_x86_64_STANDARD"
  version         = "1.33"
  release_version = ${workers}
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

resource "aws_launch_template" "nodes" {
  for_each      = { batch = ${batch}, own = ${own} }
  name          = each.key
  image_id      = each.value
  instance_type = "m5.large"
}
`;

it('pins a running cluster so that the next plan is empty', async () => {
  const own = world.addImage({ region: REGION, name: 'team-node-42', ownerId: '123456789012' });
  await moto.addImage(REGION, own);
  const literal = configuration(`"${previous.releaseVersion}"`, `"${previous.id}"`, `"${own.id}"`);
  const prod = await cluster('prod');
  const tf = await workspace({ 'main.tf': literal }, { env: moto.env });
  await tf.apply();
  await prod.launchNodesOf('workers', previous);
  for (const name of ['batch', 'own'])
    await prod.group(name, 2, { LaunchTemplate: { LaunchTemplateName: name, Version: '$Latest' } });
  // Most of batch's nodes stay on an image that its template no longer has.
  // Moto cannot launch from a later version that Terraform made.
  await newVersion('batch', oldest.id);
  await scaling.setDesiredCapacity({ AutoScalingGroupName: 'batch', DesiredCapacity: 3 });

  const cwd = tf.dir;
  const pinned = await run('pin --from-cluster prod', { cwd });
  expect(pinned.code).toBe(0);
  expect(pinned.text).toMatch(new RegExp(`batch.*Pinned ${oldest.release}`));
  const exported = await run('export -o tfvars-json --out-file amis.auto.tfvars.json', { cwd });
  expect(exported.code).toBe(0);

  const names = ['workers', 'batch', 'own'];
  const [workers, batch, custom] = names.map((name) => `var.eks_${name}_amis["${REGION}"]`);
  tf.write({
    'variables.tf': names.map((name) => `variable "eks_${name}_amis" {}\n`).join(''),
    'main.tf': configuration(`${workers}.release_version`, `${batch}.id`, `${custom}.id`),
  });
  const plan = await tf.attempt('plan -no-color -detailed-exitcode');
  expect(plan.text).toContain('No changes.');
  expect(plan.code).toBe(0);

  expect(kinds(await run('drift -o json', { cwd }))).toMatchObject({
    workers: ['nodes-behind'],
    own: [],
    batch: ['nodes-behind', 'nodes-mixed', 'nodes-off-pin', 'nodes-off-template'],
  });
});
