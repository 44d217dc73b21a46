import { DescribeLaunchTemplateVersionsCommand } from '@aws-sdk/client-ec2';
import type { FleetApi } from '../../api/fleet.js';
import { notAnAnswer } from '../call-errors.js';
import type { Connection } from '../connection.js';
import { EC2 } from '../ec2.js';
import { withManagedResources } from '../managed-resources.js';
import { allPages } from '../pages.js';
import { unlessAbsent } from './replies.js';

export function launchTemplates(
  connection: Connection,
  region: string,
): Pick<FleetApi, 'launchTemplate'> {
  const call = connection.caller(EC2, region);
  return {
    launchTemplate: async ({ id, name, version }) => {
      // EC2 takes the id or the name, and refuses both.
      const which = id === null ? { LaunchTemplateName: name ?? '' } : { LaunchTemplateId: id };
      const versions = withManagedResources((IncludeManagedResources) =>
        allPages(region, async (NextToken) => {
          const input = { ...which, Versions: [version], IncludeManagedResources, NextToken };
          const reply = await call('DescribeLaunchTemplateVersions', (ec2, options) =>
            ec2.send(new DescribeLaunchTemplateVersionsCommand(input), options),
          );
          if (!reply.LaunchTemplateVersions && !reply.NextToken)
            throw notAnAnswer({ region, action: 'ec2:DescribeLaunchTemplateVersions' });
          const items = (reply.LaunchTemplateVersions ?? []).map((each) => ({
            image: each.LaunchTemplateData?.ImageId || null,
            versionNumber: each.VersionNumber ?? null,
          }));
          return { items, next: reply.NextToken };
        }),
      );
      return (await unlessAbsent(versions))?.[0] ?? null;
    },
  };
}
