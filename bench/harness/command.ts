import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../test/integration/support/tools';

export interface Command {
  program: string;
  args: readonly string[];
  cwd?: string;
  /** Added to an environment that holds nothing of the user's AWS set-up. */
  env?: Record<string, string>;
  /** Default 0. */
  exitCode?: number;
  /** Throws if the answer is wrong: a fast wrong answer must not count. */
  check?(stdout: string): void;
  /** Runs before each run, off the clock. */
  before?(): void;
  /** Overrides the number of runs. One that is given 1 or 2 gets no warm-up run. */
  runs?: number;
}

export interface Sample {
  seconds: number;
  /** User and system time. */
  cpuSeconds: number;
  /** The peak resident set of the largest process. */
  megabytes: number;
}

/** Runs a command once under GNU time, with `home` as its home and default folder. */
export async function runOnce(command: Command, home: string): Promise<Sample> {
  const { program, args, cwd = home, exitCode = 0 } = command;
  const usage = join(home, 'usage.txt');
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    AWS_EC2_METADATA_DISABLED: 'true',
    ...command.env,
  };
  const timed = ['--quiet', '--format=%U %S %M', `--output=${usage}`, program, ...args];
  command.before?.();

  const started = performance.now();
  const child = spawn(tool('time'), timed, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  const seconds = (performance.now() - started) / 1000;

  if (code !== exitCode) {
    const output = Buffer.concat([...stdout, ...stderr])
      .toString()
      .slice(-2000);
    throw new Error(`${[program, ...args].join(' ')} exited ${code}, not ${exitCode}:\n${output}`);
  }
  command.check?.(Buffer.concat(stdout).toString());
  const [user = 0, system = 0, kibibytes = 0] = readFileSync(usage, 'utf8').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6 };
}
