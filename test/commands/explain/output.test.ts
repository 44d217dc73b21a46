import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  deployedTemplate,
  described,
  launchTemplate,
  OLD,
  template,
} from '../../explain/cloudformation/support';
import { eksAmi, tempDir } from '../../support/cli';
import { made, newClusterRole, newInstanceType, planOf, saved } from './plans';

const FORMATS = ['table', 'json', 'markdown'];
const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

describe('the terminal view', () => {
  it('goes from the answer through the chain to the fix', async () => {
    const { stdout } = await eksAmi('explain --demo');
    expect(stdout).toMatch(/^Nodes will roll: 1 group, 12 nodes\. An SSM parameter moved\.\n/);
    expect(stdout).toMatch(
      /data\.aws_ssm_parameter\.release +main\.tf:\d.*└─ module\.web\.aws_eks_node_group\.this.*1\.33\.4-20260625 → 1\.33\.4-20260714.*eks-ami pin /s,
    );
    expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  });

  it('folds a long plan, and --verbose unfolds it', async () => {
    const plan = saved(
      planOf(many(60, (index) => newInstanceType(`g${index}`, `m${index}.xlarge`))),
    );
    const named = (text: string) => new Set(text.match(/aws_eks_node_group\.g\d+/g)).size;
    const [folded, verbose] = await Promise.all([
      eksAmi(['explain', plan]),
      eksAmi(['explain', plan, '--verbose']),
    ]);
    expect(folded.stdout).toMatch(/^Nodes will roll: 60 groups, 180 nodes\./);
    expect(folded.stdout).toContain('--verbose');
    expect(named(folded.stdout)).toBeLessThan(15);
    expect(named(verbose.stdout)).toBe(60);
  });
});

describe('a pull request comment', () => {
  const crowd = many(1500, (index) => newInstanceType(`g${index}`, `m${index}.xlarge`));
  const long = many(9, (index) => newInstanceType(`g["${'<é>'.repeat(30_000)}${index}"]`));

  it.each([
    ['many groups', crowd, []],
    ['many groups, unfolded', crowd, ['--verbose']],
    ['very long addresses', long, []],
  ])('fits with %s, and keeps the verdict and the worst cause', async (_name, changes, flags) => {
    const plan = saved(planOf([...changes, newClusterRole()]));
    const { stdout, code } = await eksAmi(['explain', plan, '-o', 'markdown', ...flags]);
    expect(code).toBe(2);
    expect(stdout.length).toBeLessThanOrEqual(65_536);
    expect(stdout).toMatch(/^## The cluster will be replaced/);
    expect(stdout).toMatch(/aws_eks_cluster\.this.*role_arn.*Verdict: cluster-replace/s);
    expect((stdout.match(/^```/gm) ?? []).length % 2).toBe(0);
  });

  it('is written although the gate fails', async () => {
    const file = join(tempDir(), 'comment.md');
    const run = await eksAmi(['explain', made('destroy'), '-o', 'markdown', '--out-file', file]);
    expect([run.code, run.stdout]).toEqual([2, '']);
    expect(readFileSync(file, 'utf8')).toMatch(/^## The cluster will be destroyed/);
  });
});

describe.each(FORMATS)('secrets in %s', (format) => {
  const printed = async (plan: string, ...flags: string[]) =>
    (await eksAmi(['explain', plan, '-o', format, '--verbose', ...flags])).text;

  it('hides a sensitive value until --show-sensitive', async () => {
    const plan = saved(
      planOf([newInstanceType('web', 'hunter2', { after_sensitive: { instance_types: [true] } })]),
    );
    expect(await printed(plan)).toContain('instance_types');
    expect(await printed(plan)).not.toContain('hunter2');
    expect(await printed(plan, '--show-sensitive')).toContain('hunter2');
  });

  it.each(['plan.json', 'plan.txt'])('hides the user data of %s, encoded or not', async (file) => {
    const plan = made('user-data-file-edited', file);
    const hidden = await printed(plan);
    expect(hidden).toContain('user_data');
    expect(hidden).not.toMatch(
      new RegExp(`join-token|maxPods|${btoa('kind: NodeConfig').slice(0, 12)}`),
    );
    expect(await printed(plan, '--show-sensitive')).toContain('+maxPods: 110');
  });

  it("hides a template's user data until --show-sensitive, and its NoEcho values always", async () => {
    const withKey = (key: string) => {
      const UserData = { 'Fn::Base64': { 'Fn::Sub': `nodeadm \${Token}\n${key}` } };
      const KeyName = { 'Fn::Sub': `\${Token}-${key.length}` };
      const Token = { Type: 'String', NoEcho: true, Default: 'hunter2' };
      return template(
        OLD,
        { Launch: launchTemplate(OLD, { UserData, KeyName }) },
        { Parameters: { Token } },
      );
    };
    const [local = '', ...deployed] = [
      withKey('newkey2'),
      deployedTemplate(withKey('oldkey')),
      described(),
    ].map((document) => saved(document));

    const hidden = await printed(local, ...deployed);
    expect(hidden).toMatch(/UserData/);
    expect(hidden).not.toMatch(/hunter2|oldkey|newkey/);
    const shown = await printed(local, ...deployed, '--show-sensitive');
    expect(shown).toContain('+newkey2');
    expect(shown).not.toContain('hunter2');
  });
});

describe('text from a plan stays text', () => {
  const HOSTILE =
    '\u001b[2J\u202e\n::error::x\n```\n<img src=x> @everyone [a](http://b.example) #12';
  const plan = () => saved(planOf([newInstanceType(`web["${HOSTILE}"]`, HOSTILE)]));

  it.each(FORMATS)('in %s', async (format) => {
    const { stdout, code } = await eksAmi(['explain', plan(), '-o', format]);
    expect(code).toBe(2);
    for (const control of ['\u001b', '\u202e']) expect(stdout).not.toContain(control);
    expect(stdout).not.toMatch(/^\s*::error::/m);
  });

  it('and makes no markup, link or mention in a comment', async () => {
    const { stdout } = await eksAmi(['explain', plan(), '-o', 'markdown']);
    const prose = stdout
      .replace(/^(`{3,})\w*\n.*?\n\1$/gms, '')
      .replace(/(?<!\\)(`+).+?\1(?!`)/g, '');
    expect(stdout).toContain('@everyone');
    expect(prose).not.toMatch(/(?<!\\)<img|@everyone|http:|#12/);
  });
});
