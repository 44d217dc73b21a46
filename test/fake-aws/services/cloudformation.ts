import { AwsError, type Call, type Service } from '../http/service';
import { ACCOUNT } from '../world/identities';
import type { World } from '../world/world';

// biome-ignore lint/suspicious/noExplicitAny: templates are whatever a test makes them
type Template = Record<string, any>;

export interface Deployment {
  name: string;
  template: Template;
  /** What GetTemplate returns, if not the template as JSON. */
  body?: string;
  region?: string;
  status?: string;
  parameters?: Record<string, string>;
  /** By logical id. */
  nested?: Record<string, Omit<Deployment, 'name'>>;
  physicalIds?: Record<string, string>;
}

interface Stack extends Deployment {
  id: string;
  region: string;
  parentId?: string;
  described: object[];
}

/** When every stack was created, and every resource last updated. */
export const EPOCH: Date = new Date('2026-01-05T09:00:00Z');

/**
 * Stacks that tests deploy. As in AWS, a parameter of an SSM type is read when a stack is deployed
 * and when a change set is created, and a NoEcho value is masked. No resource is created, and a
 * change set lists what the test says it does.
 */
export function fakeCloudFormation() {
  let stacks: Stack[] = [];
  let changes: object[] | undefined;
  let changeSet: object | undefined;

  function describeParameters(world: World, region: string, template: Template, given = {}) {
    return Object.entries<Template>(template.Parameters ?? {}).map(([key, declared]) => {
      const value = (given as Template)[key] ?? declared.Default ?? 'given';
      const isSsm = declared.Type.startsWith('AWS::SSM::Parameter::Value');
      const versions = isSsm ? world.parameters.versions(ACCOUNT, region, value) : [];
      return {
        ParameterKey: key,
        ParameterValue: declared.NoEcho ? '****' : value,
        ResolvedValue: versions.at(-1)?.value,
      };
    });
  }

  function deploy(world: World, deployment: Deployment, parentId?: string): string {
    const { name, template, region = 'us-east-1' } = deployment;
    const id = `arn:aws:cloudformation:${region}:${ACCOUNT}:stack/${name}/1`;
    const children = Object.entries(deployment.nested ?? {}).map(([logicalId, child]) => [
      logicalId,
      deploy(
        world,
        { ...child, region, name: `${name}-${logicalId.slice(0, 60)}-1AB2CD3EF4GH` },
        id,
      ),
    ]);
    const described = describeParameters(world, region, template, deployment.parameters);
    const physicalIds = { ...deployment.physicalIds, ...Object.fromEntries(children) };
    stacks = stacks.filter((stack) => stack.id !== id);
    stacks.push({ ...deployment, id, region, parentId, described, physicalIds });
    return id;
  }

  function find({ input: { StackName }, region }: Call): Stack {
    const stack = stacks.find(
      (one) => one.region === region && [one.name, one.id].includes(StackName),
    );
    if (!stack) throw new AwsError('ValidationError', `Stack with id ${StackName} does not exist`);
    return stack;
  }

  const service: Service = {
    name: 'cloudformation',
    protocol: 'query',
    reset() {
      stacks = [];
      changes = undefined;
    },
    actions: {
      DescribeStacks(call) {
        const { id, name, status = 'UPDATE_COMPLETE', parentId, described } = find(call);
        const identity = { StackId: id, StackName: name, ParentId: parentId, CreationTime: EPOCH };
        return { Stacks: [{ ...identity, StackStatus: status, Parameters: described }] };
      },
      GetTemplate(call) {
        const { body, template } = find(call);
        return { TemplateBody: body ?? JSON.stringify(template) };
      },
      ListStackResources(call) {
        const { template, physicalIds } = find(call);
        const all = Object.entries<Template>(template.Resources).map(([id, { Type }]) => ({
          LogicalResourceId: id,
          PhysicalResourceId: physicalIds?.[id] ?? id.toLowerCase(),
          ResourceType: Type,
          ResourceStatus: 'CREATE_COMPLETE',
          LastUpdatedTimestamp: EPOCH,
        }));
        const { items, nextToken } = call.page(all, call.input.NextToken, 100);
        return { StackResourceSummaries: items, NextToken: nextToken };
      },
      CreateChangeSet(call) {
        if (!changes)
          throw new AwsError('AccessDenied', 'Not authorized to create a change set', 403);
        const { id, name, region } = find(call);
        const { ChangeSetName, TemplateBody } = call.input;
        const Id = `arn:aws:cloudformation:${region}:${ACCOUNT}:changeSet/${ChangeSetName}/1`;
        const template = TemplateBody.startsWith('{')
          ? JSON.parse(TemplateBody)
          : find(call).template;
        changeSet = {
          ChangeSetId: Id,
          ChangeSetName,
          StackId: id,
          StackName: name,
          Status: 'CREATE_COMPLETE',
          ExecutionStatus: 'AVAILABLE',
          Parameters: describeParameters(call.world, region, template),
          Changes: changes.map((ResourceChange) => ({ Type: 'Resource', ResourceChange })),
        };
        return { Id, StackId: id };
      },
      DescribeChangeSet() {
        if (!changeSet)
          throw new AwsError('ChangeSetNotFound', 'The change set does not exist', 404);
        return changeSet;
      },
      DeleteChangeSet() {
        changeSet = undefined;
        return {};
      },
    },
  };

  return {
    service,
    deploy,
    /** What the next change set lists. Until this is called, creating one is denied. */
    listChanges(listed: object[]) {
      changes = listed;
    },
  };
}
