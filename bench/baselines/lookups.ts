import assert from 'node:assert/strict';
import type { FakeAws } from '../../test/fake-aws';

/** The three lookups of an audit, for one AMI type and Kubernetes version. */
export interface Lookups {
  aws: FakeAws;
  regions: readonly string[];
  parameter: string;
  namePattern: string;
}

export const ownerIn = ({ aws }: Lookups, region: string): string => aws.image({ region }).ownerId;

/** `found` holds, for each region, the id by SSM, by owner id and by alias. */
export function checkAnswers({ aws, regions }: Lookups, found: unknown): void {
  const expected = regions.map((region) => [region, Array(3).fill(aws.image({ region }).id)]);
  assert.deepEqual(found, Object.fromEntries(expected));
}
