import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import { eksAmi, tempDir } from '../support/cli';

const aws = await useFakeAws();
const DEMO = 'audit --all-regions --demo';

it('has colour in a pipe only when it is forced, and never in a file', async () => {
  const file = join(tempDir(), 'out.txt');
  expect((await eksAmi(DEMO)).stdout).not.toContain('\x1b');
  expect((await eksAmi(DEMO, { env: { FORCE_COLOR: '1' } })).stdout).toContain('\x1b[31m');
  await eksAmi(`${DEMO} --out-file ${file}`, { env: { FORCE_COLOR: '1' } });
  expect(readFileSync(file, 'utf8')).toMatch(/^AL2023[^\p{Cc}]*\n/u);
});

it('gives the same bytes twice, with sorted keys', async () => {
  const [first, second] = await Promise.all(
    [1, 2].map(() => aws.run('audit --all-regions -k 1.33 -o json')),
  );
  expect(first?.stdout).toBe(second?.stdout);
  expect(Object.keys(first?.json)).toEqual(Object.keys(first?.json).sort());
});

it("keeps an image's name as text in every format", async () => {
  const name = 'team-\x1b[2J|<b>@all ${file("x")} "q"';
  aws.addImage({ region: 'us-east-1', name: name.replace('\x1b', '\u009b') });
  const print = async (format: string) =>
    (await aws.run(`resolve -r us-east-1 --name team-* --owner self -o ${format}`)).stdout;
  for (const format of ['table', 'json', 'markdown', 'tfvars'])
    expect(await print(format)).toContain('u009b');
  expect(await print('markdown')).toMatch(/`[^`\n]*<b>@all`/);
  expect(await print('tfvars')).toContain('$${file(\\"x\\")} \\"q\\"');
  expect(await print('tf-var')).toContain('$${file(');
  expect(await print('tfvars-json')).toContain(' ${file(');
});
