import { describe, expect, it } from 'vitest';
import { explain } from '../../../src/commands/explain';
import { GROUP, planOf, saved, update } from './plans';

// Constructed plans that look harmless, each beside a twin that is.

const judge = (changes: unknown[], resources: unknown[] = []) =>
  explain({
    inputs: [saved(planOf(changes, { configuration: { root_module: { resources } } }))],
  });
const verdictOf = async (...plan: Parameters<typeof judge>) => (await judge(...plan)).verdict;

const still = (address: string, values: Record<string, unknown>) =>
  update(address, values, {}, { actions: ['no-op'] });
const created = (address: string, values: Record<string, unknown>) =>
  update(address, values, {}, { actions: ['create'], before: null });

const NODE_ROLE = 'arn:aws:iam::123456789012:role/node';
const TEMPLATE = {
  id: 'lt-1',
  image_id: 'ami-0a11c0ffee0000001',
  latest_version: 3,
  default_version: 3,
};
const NEW_VERSION = { after_unknown: { latest_version: true } };
const ON_TEMPLATE = [{ id: 'lt-1', version: '3' }];
const SCALING = { name: 'nodes', desired_capacity: 4, health_check_type: 'EC2' };
const managed = still('aws_eks_node_group.web', { ...GROUP, node_role_arn: NODE_ROLE });

describe('an Auto Scaling group with no instance_refresh', () => {
  const policy = (base: number, percentage: number) => ({
    mixed_instances_policy: [
      {
        instances_distribution: [
          { on_demand_base_capacity: base, on_demand_percentage_above_base_capacity: percentage },
        ],
      },
    ],
  });

  it.each([
    ['half goes to Spot', policy(0, 100), policy(0, 50), 'nodes-roll'],
    ['the base rises', policy(0, 0), policy(1, 0), 'nodes-roll'],
    ['it gains a policy with Spot', { mixed_instances_policy: [] }, policy(0, 0), 'nodes-roll'],
    ['the base covers every node', policy(4, 100), policy(4, 0), 'nodes-on-next-launch'],
    ['load balancers start to judge health', {}, { health_check_type: 'ELB' }, 'unknown'],
    ['they stop', { health_check_type: 'ELB' }, { health_check_type: 'EC2' }, 'safe'],
  ])('when %s', async (_name, before, edits, verdict) => {
    const group = update('aws_autoscaling_group.nodes', { ...SCALING, ...before }, edits);
    expect(await verdictOf([group])).toBe(verdict);
  });
});

describe('a template version', () => {
  it('is no phantom if the group may go to another template', async () => {
    const tags = update('aws_launch_template.nodes', TEMPLATE, { tags: { a: 'b' } }, NEW_VERSION);
    const group = (unknown: object) =>
      update(
        'aws_autoscaling_group.nodes',
        { ...SCALING, launch_template: ON_TEMPLATE, instance_refresh: [{ strategy: 'Rolling' }] },
        {},
        { after_unknown: { launch_template: [unknown] } },
      );

    expect(await verdictOf([tags, group({ version: true })])).toBe('phantom');
    expect(await verdictOf([tags, group({ id: true, version: true })])).toBe('unknown');
  });

  it.each([
    [{ references: ['data.aws_launch_template.nodes.latest_version'] }, 'nodes-on-next-launch'],
    [{ constant_value: '3' }, 'safe'],
  ])('that a still group takes from %j', async (version, verdict) => {
    const changes = [
      update('aws_launch_template.nodes', TEMPLATE, { instance_type: 'm6i.large' }, NEW_VERSION),
      {
        ...still('aws_launch_template.nodes', TEMPLATE),
        address: 'data.aws_launch_template.nodes',
        mode: 'data',
      },
      still('aws_eks_node_group.web', { ...GROUP, launch_template: ON_TEMPLATE }),
    ];
    const block = {
      address: 'aws_eks_node_group.web',
      expressions: { launch_template: [{ version }] },
    };
    expect(await verdictOf(changes, [block])).toBe(verdict);
  });

  it.each([
    ['EKS chooses the image', { image_id: null }, 'unknown'],
    ['the template does', {}, 'phantom'],
  ])('named $Latest, where %s', async (_name, template, verdict) => {
    const group = update(
      'aws_eks_node_group.web',
      { ...GROUP, launch_template: ON_TEMPLATE },
      { launch_template: [{ id: 'lt-1', version: '$Latest' }] },
    );
    const settings = still('aws_launch_template.nodes', { ...TEMPLATE, ...template });
    expect(await verdictOf([settings, group])).toBe(verdict);
  });
});

describe('a null_resource that is replaced', () => {
  it.each([
    ['aws_launch_template.nodes.latest_version', 'unknown'],
    ['var.revision', 'nodes-on-next-launch'],
  ])('for %s', async (reference, verdict) => {
    const changes = [
      update('aws_launch_template.nodes', TEMPLATE, { instance_type: 'm6i.large' }, NEW_VERSION),
      update(
        'null_resource.roll',
        { triggers: { version: '3' } },
        { triggers: { version: '4' } },
        { actions: ['delete', 'create'], replace_paths: [['triggers']] },
      ),
    ];
    const block = {
      address: 'null_resource.roll',
      expressions: { triggers: { references: [reference] } },
      provisioners: [{ type: 'local-exec' }],
    };
    expect(await verdictOf(changes, [block])).toBe(verdict);
  });
});

describe('a parameter that this plan writes', () => {
  it.each([
    ['/shop/image', 'nodes-roll'],
    ['/shop/other', 'safe'],
  ])('beside a node class that follows %s', async (ssmParameter, verdict) => {
    const manifest = {
      apiVersion: 'karpenter.k8s.aws/v1',
      kind: 'EC2NodeClass',
      metadata: { name: 'default' },
      spec: { amiSelectorTerms: [{ ssmParameter }] },
    };
    const parameter = update(
      'aws_ssm_parameter.image',
      { name: '/shop/image', insecure_value: 'ami-0a11c0ffee0000001' },
      { insecure_value: 'ami-0b22c0ffee0000002' },
    );
    expect(await verdictOf([parameter, still('kubernetes_manifest.class', { manifest })])).toBe(
      verdict,
    );
  });
});

describe('aws-auth', () => {
  const entry = (arn: string, group = 'system:nodes') =>
    `- rolearn: ${arn}\n  username: system:node:{{EC2PrivateDNSName}}\n  groups:\n  - ${group}\n`;
  const manifest = (mapRoles: string) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'aws-auth' },
    data: { mapRoles },
  });
  const holders = {
    kubernetes_config_map_v1_data: (mapRoles: string) => ({
      metadata: [{ name: 'aws-auth' }],
      data: { mapRoles },
      force: true,
    }),
    kubernetes_manifest: (mapRoles: string) => ({ manifest: manifest(mapRoles) }),
    kubectl_manifest: (mapRoles: string) => ({
      name: 'aws-auth',
      yaml_body: JSON.stringify(manifest(mapRoles)),
    }),
  };
  const nodes = entry(NODE_ROLE);
  const people = entry(`${NODE_ROLE}-viewer`, 'viewers');

  describe.each(Object.entries(holders))('in a %s', (type, values) => {
    it.each([
      ['drops the node role', people, 'access-disrupted'],
      ['takes it out of system:nodes', entry(NODE_ROLE, 'viewers'), 'access-disrupted'],
      ['comments it out', people + nodes.replace(/^(?=.)/gm, '# '), 'access-disrupted'],
      ['adds people', people + nodes, 'safe'],
    ])('%s', async (_name, roles, verdict) => {
      expect(await verdictOf([update(`${type}.auth`, values(nodes), values(roles))])).toBe(verdict);
    });
  });

  it.each([
    ['without', people, 'unknown'],
    ['with', people + nodes, 'safe'],
  ])('taken over by force %s the node role', async (_name, roles, verdict) => {
    const map = created(
      'kubernetes_config_map_v1_data.auth',
      holders.kubernetes_config_map_v1_data(roles),
    );
    expect(await verdictOf([managed, map])).toBe(verdict);
  });

  it("turned off, may lock out Karpenter's nodes", async () => {
    const mode = (authentication_mode: string) => ({ access_config: [{ authentication_mode }] });
    const cluster = update('aws_eks_cluster.this', mode('API_AND_CONFIG_MAP'), mode('API'));
    const nodeClass = still('kubernetes_manifest.class', {
      manifest: {
        apiVersion: 'karpenter.k8s.aws/v1',
        kind: 'EC2NodeClass',
        spec: { amiSelectorTerms: [{ alias: 'al2023@v20260625' }] },
      },
    });

    expect(await verdictOf([cluster, managed])).toBe('safe');
    expect(await verdictOf([cluster, nodeClass])).toBe('unknown');
  });
});

describe('a new exclusive list of policies', () => {
  const [worker, cni] = ['AmazonEKSWorkerNodePolicy', 'AmazonEKS_CNI_Policy'].map(
    (name) => `arn:aws:iam::aws:policy/${name}`,
  );

  it.each([
    [[worker], 'access-disrupted'],
    [[worker, cni], 'safe'],
  ])('that holds %j', async (policy_arns, verdict) => {
    const role = still('aws_iam_role.node', { name: 'node', managed_policy_arns: [worker, cni] });
    const list = created('aws_iam_role_policy_attachments_exclusive.node', {
      role_name: 'node',
      policy_arns,
    });
    expect(await verdictOf([managed, role, list])).toBe(verdict);
  });
});
