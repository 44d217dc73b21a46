import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eksAmi, ROOT } from '../../../support/cli';
import { folderOf } from './folder';

const PLAN = join(ROOT, 'fixtures/karpenter/helm.json');

it('explain gives lines from HCL and JSON files, and names a file that it cannot read', async () => {
  const folder = folderOf({
    'a.tf': '\n\nresource "helm_release" "a" {}\n',
    'b.tf.json': '{"resource": {"helm_release":\n{"b": {"name": "${var.name}"}}}}',
    'broken.tf': 'resource "a" "b" {\n  c = = 1\n}\n',
  });
  const { text } = await eksAmi(['explain', PLAN, folder]);
  expect(text).toContain('helm_release.a a.tf:3');
  expect(text).toContain('helm_release.b b.tf.json:2');
  expect(text).toContain('Cannot read broken.tf:2: it has a syntax error.');
});
