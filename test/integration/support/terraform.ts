import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Env, type Run, type RunOptions, run, tempDir } from '../../support/cli';
import { providerMirror } from './provider-mirror';
import { tool } from './tools';

export interface WorkspaceOptions {
  program?: 'terraform' | 'tofu';
  /** `env` of moto or of the fake. Without it the AWS provider reaches only a loopback trap. */
  env?: Env;
}

/** A new folder with these files, after `init`. */
export async function workspace(files: Record<string, string>, options: WorkspaceOptions = {}) {
  const program = tool(options.program ?? 'terraform');
  const dir = tempDir();
  const env: Env = {
    ...providerMirror(tempDir()),
    PATH: `${dirname(program)}:${process.env.PATH}`,
    AWS_REGION: 'us-east-1',
    ...options.env,
  };

  function write(more: Record<string, string>) {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      writeFileSync(join(dir, name), text);
    }
  }

  /** Runs the program, whatever its exit code. A string is split at spaces. */
  function attempt(args: string | readonly string[], more: RunOptions = {}): Promise<Run> {
    const list = typeof args === 'string' ? args.split(' ') : args;
    return run(program, list, { cwd: dir, ...more, env: { ...env, ...more.env } });
  }

  /** Runs the program, and throws if it fails. */
  async function must(args: string | readonly string[], more?: RunOptions): Promise<Run> {
    const result = await attempt(args, more);
    if (result.code !== 0) throw new Error(`${args} failed:\n${result.stdout}${result.stderr}`);
    return result;
  }

  /** Saves a plan as `tfplan` and returns `show -json` of it. */
  async function plan(flags: readonly string[] = [], more?: RunOptions): Promise<Run> {
    await must(['plan', '-no-color', '-out=tfplan', ...flags], more);
    return must('show -json tfplan');
  }

  const apply = (flags: readonly string[] = [], more?: RunOptions) =>
    must(['apply', '-no-color', '-auto-approve', ...flags], more);

  write(files);
  await must('init -no-color');
  return { dir, env, write, attempt, must, plan, apply };
}
