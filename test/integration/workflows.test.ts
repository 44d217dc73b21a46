import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse, stringify } from 'yaml';
import { PAGES } from '../docs/manual';
import { useFakeAws } from '../support/aws';
import { BIN, run, tempDir } from '../support/cli';
import { project } from '../support/project';
import { tool } from './support/tools';

const aws = await useFakeAws();
// A version with no end of support in the calendar, so that time fails no test.
const newest = () => aws.image({ kubernetes: '1.37' });

/** Each workflow in the manual. A list of steps is put into a job. */
const WORKFLOWS = PAGES.flatMap(({ path, text }) =>
  [...text.matchAll(/^( *)```yaml\n(.*?)^\1```/gms)].flatMap(([, , yaml]) => {
    if (/^ *jobs:/m.test(yaml)) return { path, yaml };
    if (!/^ *(?:- )?(?:run|uses): /m.test(yaml)) return [];
    const jobs = { job: { 'runs-on': 'ubuntu-latest', steps: parse(yaml) } };
    return { path, yaml: stringify({ on: 'pull_request', jobs }) };
  }),
);

const actionlint = (yaml: string) => run(tool('actionlint'), ['-'], { stdin: yaml });

it.each(WORKFLOWS)('has a workflow in $path that passes actionlint', async ({ yaml }) => {
  expect(await actionlint(yaml)).toMatchObject({ code: 0, stdout: '' });
  expect((await actionlint(yaml.replace('runs-on', 'run-on'))).code).toBe(1);
});

/** Notes its arguments. `pr list` prints the number of the open pull request, if there is one. */
const GH = '#!/bin/sh\nif [ "$2" = list ]; then echo "$OPEN"; else printf "%s\\n" "$@"; fi\n';

/** A repository with a pin that is one release behind, and a runner for a job's own scripts. */
async function repository() {
  const here = project(aws);
  const [origin, runner] = [tempDir(), tempDir()];
  await here.must(`pin gpu_a -k 1.37 -r us-east-1 --release ${aws.release(1)}`);
  await here.must('export -o tfvars-json --out-file amis.auto.tfvars.json');
  mkdirSync(join(here.dir, 'node_modules/.bin'), { recursive: true });
  symlinkSync(BIN, join(here.dir, 'node_modules/.bin/eks-ami'));
  writeFileSync(join(runner, 'gh'), GH);
  chmodSync(join(runner, 'gh'), 0o755);
  const summary = join(runner, 'summary.md');
  const bash = (script: string, flags: readonly string[] = [], more = {}) =>
    run(tool('bash'), ['-e', ...flags, '-c', script], {
      cwd: here.dir,
      env: {
        ...aws.env,
        PATH: `${runner}:${process.env.PATH}`,
        RUNNER_TEMP: runner,
        GITHUB_STEP_SUMMARY: summary,
        npm_config_offline: 'true',
        npm_config_update_notifier: 'false',
        ...more,
      },
    });
  const made = await bash(`git init --bare ${origin}; git init; git remote add origin ${origin}
    git add *.json; git -c user.name=test -c user.email=test@example.com commit -m Pin`);
  expect(made.code, made.text).toBe(0);

  /** The result of the first step that fails, or of the last. */
  async function job(name: string, OPEN = '') {
    const { steps } = WORKFLOWS.map(({ yaml }) => parse(yaml).jobs[name]).find(Boolean);
    const scripts = steps.filter((step) => step.name && step.run);
    for (const step of scripts) {
      const flags = step.shell === 'bash' ? ['-o', 'pipefail'] : [];
      const result = await bash(step.run, flags, { ...step.env, OPEN });
      if (result.code !== 0 || step === scripts.at(-1)) return result;
    }
  }
  return { ...here, bash, job, summary: () => readFileSync(summary, 'utf8') };
}

describe('the update workflow', () => {
  it.each([
    ['', 'pr create --head eks-ami/update'],
    ['7', 'pr edit 7'],
  ])('pushes the lock and the export, with "%s" open', async (open, call) => {
    const here = await repository();
    const { code, text } = await here.job('update', open);
    expect(code, text).toBe(0);
    expect(text).toContain(
      `${call} --title Move gpu_a from ${aws.release(1)} to ${aws.release(0)}. --body-file`,
    );
    for (const file of ['eks-ami.lock.json', 'amis.auto.tfvars.json'])
      expect((await here.bash(`git show origin/eks-ami/update:${file}`)).stdout).toContain(
        newest().id,
      );
  });

  it('closes the pull request for a release that was rolled back', async () => {
    const here = await repository();
    aws.recommend(aws.release(1));
    expect(await here.job('update')).toMatchObject({ code: 0, stdout: '' });
    expect((await here.job('update', '7')).text).toContain('pr close 7');
  });
});

describe('the check workflow', () => {
  it('passes a pin that is only behind, and fails a stale export and a withdrawn image', async () => {
    const here = await repository();
    expect((await here.job('check')).code).toBe(0);
    await here.must('update');
    expect((await here.job('check')).code).toBe(1);
    aws.withdraw(newest());
    expect((await here.job('check')).code).toBe(2);
    expect(here.summary()).toContain('pin-gone');
  });
});
