import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { generatedFiles } from '../../scripts/generate/files';
import { eksAmi, ROOT, tempDir } from '../support/cli';
import { checkedOutput } from '../support/schemas';

it('has the schemas and the picture that `npm run generate` makes', () => {
  for (const [path, text] of generatedFiles())
    expect(readFileSync(join(ROOT, path), 'utf8'), path).toBe(text);
});

it("describes each command's result, and its failure", async () => {
  const cwd = tempDir();
  for (const args of [
    'resolve --all-regions',
    'audit --all-regions',
    'releases -r eu-west-1',
    'describe al2023@v20260625 -k 1.33 -r eu-west-1',
    'pin -k 1.33 -r eu-west-1,us-east-1 --release v20260618',
    'export',
    'check',
    'update',
    'drift --all-regions',
    'unpin eks',
    'explain',
  ]) {
    const [command] = args.split(' ');
    const [done, failed] = await Promise.all([
      eksAmi(`${args} --demo -o json`, { cwd }),
      eksAmi(`${command} --no-such-flag -o json`, { cwd }),
    ]);
    expect(done.json).toMatchObject({ command, errors: [] });
    expect(failed.json).toMatchObject({ command, errors: [{ kind: 'usage' }] });
  }
});

it('refuses a result with a field missing, mistyped or unknown', async () => {
  const { amis, ...rest } = (await eksAmi('resolve -r eu-west-1 --demo -o json')).json;
  for (const wrong of [rest, { ...rest, amis: { 'eu-west-1': 7 } }, { ...rest, amis, extra: 1 }])
    expect(() => checkedOutput(wrong)).toThrow('does not fit');
});
