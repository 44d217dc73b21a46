import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eksAmi, ROOT } from '../../support/cli';

const FIXTURES = join(ROOT, 'fixtures/terraform');
const PASSING = ['nodes-on-next-launch', 'phantom', 'safe', 'no-change'];
const LOGS = ['plan.stream.jsonl', 'plan.color.log', 'plan.ci.log'];

const withoutIndex = (address: string | null) => address?.replace(/\[\d+\]$/, '');

describe.each(readdirSync(FIXTURES).filter((name) => /^\d\d/.test(name)))('%s', (name) => {
  const cwd = join(FIXTURES, name);
  const expected = JSON.parse(readFileSync(join(cwd, 'expected.json'), 'utf8'));
  const kinds = expected.causes.map(({ kind }) => kind);
  const supported = [...kinds, ...(expected.alsoAccept ?? [])];

  async function explained(...inputs: string[]) {
    const { json, code } = await eksAmi(['explain', ...inputs, '-o', 'json'], { cwd });
    expect(code).toBe(PASSING.includes(json.verdict) ? 0 : 2);
    return json;
  }

  it('gives the verdict and the causes from the JSON', async () => {
    // The JSON of a failed plan does not hold its errors.
    const failed = expected.verdict === 'plan-failed' || kinds.includes('provider-unconfigured');
    const { verdict, causes } = await explained('plan.json', ...(failed ? ['plan.txt'] : []));
    const found = causes.map(({ kind }) => kind);

    expect(verdict).toBe(expected.verdict);
    const [worst] = expected.causes;
    if (!worst) return expect(found).toEqual([]);
    if (expected.ambiguous) return expect(supported).toContain(found[0]);

    expect(kinds).toContain(found[0]);
    expect(found).toEqual(expect.arrayContaining(kinds));
    const stated = causes.filter(({ confidence }) => confidence !== 'possible');
    expect([...supported, 'config-changed']).toEqual(
      expect.arrayContaining(stated.map(({ kind }) => kind)),
    );
    const ofKind = causes.filter(({ kind }) => kind === worst.kind);
    expect(ofKind.flatMap(({ affects }) => affects)).toEqual(expect.arrayContaining(worst.affects));
    // Which of several edited values is the origin is a matter of taste.
    if (worst.kind === 'config-changed') return;
    expect(ofKind.flatMap(({ origin }) => [origin, withoutIndex(origin)])).toContain(worst.origin);
  });

  it('gives the verdict that its text supports', async () => {
    expect((await explained('plan.txt')).verdict).toBe(expected.textVerdict ?? expected.verdict);
  });

  it.each(LOGS.filter((file) => existsSync(join(cwd, file))))(
    'gives its verdict, or unknown, from %s',
    async (file) => {
      expect([expected.verdict, 'unknown']).toContain((await explained(file)).verdict);
    },
  );
});
