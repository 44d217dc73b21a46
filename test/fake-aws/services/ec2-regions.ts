import type { Call, Service } from '../http/service';
import { ec2Filter } from './filters';

interface Item {
  regionName: string;
  regionEndpoint: string;
  optInStatus: string;
}

function DescribeRegions({ world, partition, input }: Call): object {
  const suffix = partition === 'aws-cn' ? 'amazonaws.com.cn' : 'amazonaws.com';
  const passes = ec2Filter<Item>(input, {
    fields: {
      'opt-in-status': (item) => item.optInStatus,
      'region-name': (item) => item.regionName,
    },
  });
  const regionInfo = [...world.catalogue.regions.values()]
    .filter((region) => region.partition === partition)
    .filter(({ name }) => input.AllRegions === 'true' || !world.notEnabled.has(name))
    .filter(({ name }) => input.RegionName?.includes(name) ?? true)
    .map(({ name, optIn }): Item => {
      const enabled = optIn ? 'opted-in' : 'opt-in-not-required';
      const optInStatus = world.notEnabled.has(name) ? 'not-opted-in' : enabled;
      return { regionName: name, regionEndpoint: `ec2.${name}.${suffix}`, optInStatus };
    })
    .filter(passes)
    // Not alphabetical, as on AWS.
    .reverse();
  return { regionInfo };
}

export const ec2Regions: Service = { name: 'ec2', protocol: 'ec2', actions: { DescribeRegions } };
