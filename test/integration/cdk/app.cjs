// A CDK app with an EKS cluster. OPTIONS, a JSON object, chooses the variant to synthesize.
const cdk = require('aws-cdk-lib');
const { KubectlV33Layer } = require('@aws-cdk/lambda-layer-kubectl-v33');

const { aws_autoscaling: autoscaling, aws_ec2: ec2, aws_eks: eks, aws_iam: iam } = cdk;
const options = JSON.parse(process.env.OPTIONS ?? '{}');
const rolling = () => autoscaling.UpdatePolicy.rollingUpdate();
const instanceType = new ec2.InstanceType(options.instanceType ?? 'm6i.large');

function vpcOf(scope) {
  return ec2.Vpc.fromVpcAttributes(scope, 'Vpc', {
    vpcId: 'vpc-0a1b2c3d4e5f60001',
    availabilityZones: ['us-east-1a', 'us-east-1b'],
    privateSubnetIds: ['subnet-0a1b2c3d4e5f60001', 'subnet-0a1b2c3d4e5f60002'],
    privateSubnetRouteTableIds: ['rtb-1', 'rtb-2'],
  });
}

function ownGroup(scope, id, vpc, clusterName) {
  const group = new autoscaling.AutoScalingGroup(scope, id, {
    vpc,
    instanceType,
    machineImage: options.image
      ? ec2.MachineImage.genericLinux({ 'us-east-1': options.image })
      : ec2.MachineImage.fromSsmParameter(options.imageParameter),
    updatePolicy: rolling(),
    minCapacity: 3,
    maxCapacity: options.maxCapacity ?? 6,
  });
  group.addUserData(`nodeadm init --cluster ${clusterName}`);
  return group;
}

/** The cluster construct, with every kind of capacity and a bastion. */
function platform(stack) {
  const vpc = vpcOf(stack);
  const cluster = new eks.Cluster(stack, 'Cluster', {
    vpc,
    vpcSubnets: [{ subnets: vpc.privateSubnets }],
    version: eks.KubernetesVersion.V1_33,
    kubectlLayer: new KubectlV33Layer(stack, 'Kubectl'),
    defaultCapacity: 0,
    clusterName: options.clusterName,
  });
  cluster.addAutoScalingGroupCapacity('Workers', {
    instanceType,
    machineImageType: eks.MachineImageType.BOTTLEROCKET,
    updatePolicy: rolling(),
  });
  cluster.addNodegroupCapacity('System', {
    releaseVersion:
      options.releaseVersion ??
      cdk.aws_ssm.StringParameter.valueForStringParameter(stack, options.releaseParameter),
  });
  ownGroup(new cdk.NestedStack(stack, 'Batch'), 'Workers', vpc, cluster.clusterName);
  cluster.addManifest('NodeClass', {
    apiVersion: 'karpenter.k8s.aws/v1',
    kind: 'EC2NodeClass',
    metadata: { name: 'default' },
    spec: {
      role: cluster.role.roleName,
      amiSelectorTerms: [{ alias: options.alias ?? 'al2023@v20260105' }],
    },
  });
  new ec2.BastionHostLinux(stack, 'Bastion', { vpc });
}

/** Plain resources, which need no assets, so that `cdk diff` can create a change set. */
function small(stack) {
  const role = iam.Role.fromRoleName(stack, 'ClusterRole', 'cluster');
  const cluster = new eks.CfnCluster(stack, 'Cluster', {
    name: options.clusterName ?? 'platform',
    roleArn: role.roleArn,
    resourcesVpcConfig: { subnetIds: ['subnet-0a1b2c3d4e5f60001', 'subnet-0a1b2c3d4e5f60002'] },
  });
  ownGroup(stack, options.groupId ?? 'Workers', vpcOf(stack), cluster.ref);
  if (options.queue) new cdk.aws_sqs.Queue(stack, 'Jobs');
}

class Platform extends cdk.Stack {
  constructor(scope, props) {
    super(scope, 'Platform', props);
    (options.small ? small : platform)(this);
    new Function('cdk', options.fix ?? '').call(this, cdk);
  }
}

const app = new cdk.App();
new Platform(app, {
  env: options.anyRegion ? undefined : { account: options.account, region: 'us-east-1' },
  synthesizer: options.small ? new cdk.LegacyStackSynthesizer() : undefined,
});
app.synth();
