import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eksAmi, ROOT } from '../../support/cli';

it.each(['helm.json', 'helm.txt'])('explain judges the Helm releases of %s', async (name) => {
  const { code, json } = await eksAmi([
    'explain',
    join(ROOT, 'fixtures/karpenter', name),
    '-o',
    'json',
  ]);
  const verdicts = json.impacts.map(({ address, verdict }) => [address, verdict]);
  expect(Object.fromEntries(verdicts)).toEqual({
    'helm_release.a': 'nodes-roll',
    'helm_release.b': 'nodes-roll',
    'helm_release.c': 'safe',
    'helm_release.d': 'safe',
  });
  expect(code).toBe(2);
});
