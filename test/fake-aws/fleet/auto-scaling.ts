import { AwsError, type Call, type Service } from '../http/service';
import { type Resources, USER_DATA } from './resources';

const invalid = (message: string): AwsError => new AwsError('ValidationError', message);

function recordsPage<T>(call: Call, items: readonly T[]): { items: T[]; nextToken?: string } {
  const { MaxRecords = 50, NextToken } = call.input;
  if (Number(MaxRecords) > 100) throw invalid('MaxRecords must be at most 100.');
  return call.page(items, NextToken, MaxRecords);
}

export function autoScaling(resourcesOf: (call: Call) => Resources): Service {
  return {
    name: 'autoscaling',
    protocol: 'query',
    actions: {
      DescribeAutoScalingGroups: (call) => {
        const { items, nextToken } = recordsPage(call, resourcesOf(call).scalingGroups);
        const AutoScalingGroups = items.map(({ name, tags, launch }) => ({
          AutoScalingGroupName: name,
          ...launch,
          Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })),
        }));
        return { AutoScalingGroups, NextToken: nextToken };
      },
      DescribeLaunchConfigurations: (call) => {
        const names: string[] | undefined = call.input.LaunchConfigurationNames;
        if (names && names.length > 50) throw invalid('At most 50 names may be given.');
        const found = [...resourcesOf(call).configurations].filter(
          ([name]) => names?.includes(name) ?? true,
        );
        const { items, nextToken } = recordsPage(call, found);
        const LaunchConfigurations = items.map(([LaunchConfigurationName, ImageId]) => ({
          LaunchConfigurationName,
          ImageId,
          UserData: USER_DATA,
        }));
        return { LaunchConfigurations, NextToken: nextToken };
      },
      DescribeInstanceRefreshes: (call) => {
        const { AutoScalingGroupName } = call.input;
        const group = resourcesOf(call).scalingGroups.find((g) => g.name === AutoScalingGroupName);
        if (!group) throw invalid('AutoScalingGroup name not found');
        const { items, nextToken } = recordsPage(call, group.refreshes);
        return {
          InstanceRefreshes: items.map((Status) => ({ AutoScalingGroupName, Status })),
          NextToken: nextToken,
        };
      },
    },
  };
}
