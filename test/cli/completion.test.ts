import { expect, it } from 'vitest';
import { eksAmi, tempDir } from '../support/cli';

const complete = async (line: string, cwd?: string) =>
  (await eksAmi(['__complete', ...line.split(' ')], { cwd })).stdout.split('\n').slice(0, -1);

it.each([
  ['re', ['resolve', 'releases']],
  ['audit --all', ['--all-regions', '--allow', '--allow-partial']],
  ['audit -r eu-west-', ['eu-west-1', 'eu-west-2', 'eu-west-3']],
  ['audit -r us-east-1,eu-no', ['us-east-1,eu-north-1']],
  ['audit --region=eu-no', ['--region=eu-north-1']],
  ['audit --region = eu-no', ['eu-north-1']],
  ['resolve -t al2_a', ['AL2_ARM_64']],
  ['resolve -o tfvars', ['tfvars-json', 'tfvars']],
  ['completion z', ['zsh']],
  ['explain ', []],
  ['nonsense ', []],
])('completes "%s"', async (line, candidates) => {
  expect(await complete(line)).toEqual(candidates);
});

it('completes the names of pins', async () => {
  const cwd = tempDir();
  for (const name of ['prod', 'staging'])
    await eksAmi(`pin ${name} -k 1.33 --demo --lock other.json`, { cwd });
  expect(await complete('update --lock other.json ', cwd)).toEqual(['prod', 'staging']);
  expect(await complete('update prod --lock=other.json --from s', cwd)).toEqual(['staging']);
  expect(await complete('update ', cwd)).toEqual([]);
});
