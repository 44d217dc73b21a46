import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../../support/aws';
import { eksAmi, ROOT, tempDir } from '../../support/cli';
import { made, planOf, saved, update } from './plans';

const aws = await useFakeAws();

const corpus = (name: string, file = 'plan.json') => join(ROOT, 'fixtures/terraform', name, file);
const live = (...args: string[]) => aws.run(['explain', ...args, '--live', '-o', 'json']);

const DEFERRED = corpus('26a-deferred-ssm-not-moved');
const PARAMETER = aws.parameterName().replace('image_id', 'release_version');
const DEPLOYED = '1.33.2-20260701';

describe('a parameter that is read only during apply', () => {
  it('is unknown without --live, which asks nothing', async () => {
    const { json } = await aws.run(['explain', DEFERRED, '-o', 'json']);
    expect(json).toMatchObject({ verdict: 'unknown', source: 'local' });
    expect(aws.requests()).toEqual([]);
  });

  it.each([
    [DEPLOYED, 'phantom', 0],
    ['1.33.4-20260714', 'nodes-roll', 2],
    ['AQICAHh0aGUgY2lwaGVydGV4dA==', 'unknown', 2],
  ])('is settled in the region of the plan: %s is %s', async (value, verdict, code) => {
    aws.putParameter(PARAMETER, value, { regions: ['us-west-2'] });
    const run = await live(DEFERRED, '-r', 'eu-west-1');
    expect(run.json).toMatchObject({ verdict, source: 'aws', errors: [] });
    expect(run.code).toBe(code);
  });

  it('stays unknown if AWS has no such parameter', async () => {
    aws.removeParameter(PARAMETER);
    expect((await live(DEFERRED)).json.verdict).toBe('unknown');
  });

  it('is settled again from a recording, with no network', async () => {
    const file = join(tempDir(), 'snapshot.json');
    const recorded = await live(DEFERRED, '--record', file);
    const replayed = await eksAmi(['explain', DEFERRED, '--replay', file, '-o', 'json']);
    expect(replayed.json).toEqual({ ...recorded.json, source: 'replay' });
  });
});

describe('AMI ids', () => {
  const [old, next] = [aws.image({ release: aws.release(1) }), aws.image()];
  const plan = () =>
    saved(
      planOf([
        update(
          'aws_launch_template.nodes',
          { id: 'lt-1', image_id: old.id },
          { image_id: next.id },
        ),
      ]),
    );

  it('get their names and dates', async () => {
    const { text } = await aws.run(['explain', plan(), '--live', '-r', 'us-east-1']);
    for (const { id, name, createdAt } of [old, next]) {
      expect(text).toContain(`${id} (${new Date(createdAt).toISOString().slice(0, 10)}) ${name}`);
    }
  });

  it('need a region from somewhere', async () => {
    const run = await live(plan());
    expect(run.code).toBe(1);
    expect(run.json.errors[0].nextStep).toContain('--region');
  });
});

describe('a lookup that found nothing', () => {
  it('is audited', async () => {
    aws.removeAlias('ap-east-1');
    const files = ['plan.json', 'plan.txt'].map((file) =>
      corpus('06-ami-lookup-empty-ap-east-1', file),
    );
    const run = await live(...files);
    expect(run.json.verdict).toBe('plan-failed');
    expect(run.json.audit).toContainEqual(
      expect.objectContaining({ kind: 'alias-missing', region: 'ap-east-1' }),
    );
    expect(run.code).toBe(2);
  });

  it('is answered if the image cannot exist', async () => {
    const run = await live(
      ...['plan.json', 'plan.txt'].map((file) => made('parameter-never-published', file)),
    );
    expect(run.json.audit).toHaveLength(1);
    expect(run.json.errors).toEqual([]);
  });
});

describe('when AWS fails', () => {
  it.each([
    ['deny', 'access-denied'],
    ['bad-credentials', 'credentials'],
  ] as const)(
    'with %s, it exits 1 whatever is allowed and keeps the analysis',
    async (fault, kind) => {
      aws.fail(fault);
      const run = await live(DEFERRED, '--fail-on', 'never');
      expect(run.code).toBe(1);
      expect(run.json).toMatchObject({ verdict: 'unknown', errors: [{ kind }] });
      expect(JSON.stringify(run.json)).not.toMatch(/add --live/i);
    },
  );

  it('prints the analysis if the profile does not exist', async () => {
    const run = await aws.run(['explain', DEFERRED, '--live', '--profile', 'gone']);
    expect(run.code).toBe(1);
    expect(run.text).toMatch(/^Nodes may roll.*aws_eks_node_group\.workers.*gone/);
  });
});
