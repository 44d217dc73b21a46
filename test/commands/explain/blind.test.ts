import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { explain } from '../../../src/commands/explain';
import { made } from './plans';

const names = readdirSync(made('', '')).filter((name) => name !== 'README.md');

describe.each(names)('%s', (name) => {
  const expected = JSON.parse(readFileSync(made(name, 'expected.json'), 'utf8'));
  const lock = name.startsWith('pin-') ? made(name, 'config/eks-ami.lock.json') : undefined;
  const run = (...files: string[]) =>
    explain({ inputs: files.map((file) => made(name, file)), lock });
  // Only the text holds the error of a failed plan.
  const json = expected.verdict === 'plan-failed' ? ['plan.json', 'plan.txt'] : ['plan.json'];

  it.each([
    ['its JSON', json],
    ['its JSON and its folder', [...json, 'config']],
  ])('gives the verdict and the worst cause from %s', async (_inputs, files) => {
    const result = await run(...files);
    const [worst] = expected.causes;
    const kinds = [worst.kind, ...(expected.ambiguous ? expected.alsoAccept : [])];
    const causes = result.causes.filter(({ kind }) => kinds.includes(kind));

    expect(result.verdict).toBe(expected.verdict);
    expect(kinds).toContain(result.causes[0]?.kind);
    expect(causes.flatMap(({ affects }) => affects)).toEqual(expect.arrayContaining(worst.affects));
    // An edit is an inference, and a pin has no address.
    if (!expected.ambiguous && !['config-changed', 'pin-moved'].includes(worst.kind)) {
      expect(causes.map(({ origin }) => origin)).toContain(worst.origin);
    }
  });

  it('gives the verdict that its text supports', async () => {
    expect((await run('plan.txt')).verdict).toBe(expected.textVerdict ?? expected.verdict);
  });
});
