import { expect, it } from 'vitest';
import { Fleet } from '../fake-aws/fleet/fleet';
import { AwsError } from '../fake-aws/http/service';
import { useFakeAws } from '../support/aws';

const fleet = new Fleet();
const aws = await useFakeAws({ services: fleet.services });

const drift = async () => (await aws.run('drift -r us-east-1 -o json')).json;

function addGroup(managed: boolean): void {
  const cluster = fleet.cluster('prod');
  const LaunchTemplate = cluster.template('workers', [aws.image()], '1', managed);
  cluster.selfManaged('workers', { LaunchTemplate }, { nodes: [[2, aws.image()]] });
}

it('reads a launch template that EC2 hides as managed', async () => {
  addGroup(true);
  expect(await drift()).toMatchObject({ findings: [], errors: [] });
});

it('reads a fleet where EC2 does not know managed resources', async () => {
  addGroup(false);
  aws.fail(new AwsError('UnknownParameter', 'The parameter is not recognized'), {
    when: ({ input }) => input.IncludeManagedResources !== undefined,
  });
  expect(await drift()).toMatchObject({ findings: [], errors: [] });
});

it('sees an instance refresh behind an empty page', async () => {
  const old = aws.image({ release: aws.release(1) });
  fleet
    .cluster('prod')
    .selfManaged('workers', aws.image(), { nodes: [[2, old]], refreshes: ['InProgress'] });
  const whole = await drift();
  aws.paging = { emptyPages: true };
  expect((await drift()).findings).toEqual(whole.findings);
});
