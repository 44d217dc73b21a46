import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type FakeAws, type FakeAwsOptions, startFakeAws } from '../../test/fake-aws';
import { type Command, runOnce, type Sample } from './command';
import type { Row } from './row';

/** Every file in bench/ but main.ts has one of these as its default export. */
export type Suite = (bench: Bench) => Promise<Row[]>;

export const ROOT: string = join(import.meta.dirname, '../..');

const BIN = join(ROOT, 'bin/eks-ami.js');

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (
    ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
  );
}

const summarise = (samples: readonly Sample[]): Sample => ({
  seconds: median(samples.map((sample) => sample.seconds)),
  cpuSeconds: median(samples.map((sample) => sample.cpuSeconds)),
  megabytes: Math.max(...samples.map((sample) => sample.megabytes)),
});

/** What a suite is handed. */
export class Bench {
  readonly emptyNode: Command = { program: process.execPath, args: ['-e', '0'] };

  /** @param quick Asks for a short trial of the suite, whose figures are not for publishing. */
  constructor(
    private readonly home: string,
    readonly quick: boolean,
  ) {}

  /** A new, empty folder that is removed after the suite. */
  tempDir(): string {
    return mkdtempSync(join(this.home, 'case-'));
  }

  /** The built CLI. A string is split at spaces. */
  eksAmi(args: string | readonly string[], options: Partial<Command> = {}): Command {
    const list = typeof args === 'string' ? args.split(' ') : args;
    return { program: process.execPath, args: [BIN, ...list], ...options };
  }

  /** It lives in the suite's process, which otherwise only waits, and ends with it. */
  fakeAws(options: FakeAwsOptions): Promise<FakeAws> {
    return startFakeAws(options);
  }

  /**
   * Median times and peak memory. The commands take turns, so that a busy moment slows all of
   * them alike, after one run each that warms the caches and is not counted.
   */
  async measure<Name extends string>(
    commands: Record<Name, Command>,
    runs = 9,
  ): Promise<Record<Name, Sample>> {
    const entries = Object.entries<Command>(commands).map(([name, command]) => ({
      name,
      command,
      wanted: Math.min(command.runs ?? runs, this.quick ? 3 : Infinity),
      samples: [] as Sample[],
    }));
    for (const { command, wanted } of entries) {
      if (wanted > 2) await runOnce(command, this.home);
    }
    for (let round = 0; entries.some(({ wanted }) => round < wanted); round++) {
      for (const { command, wanted, samples } of entries) {
        if (round < wanted) samples.push(await runOnce(command, this.home));
      }
    }
    return Object.fromEntries(
      entries.map(({ name, samples }) => [name, summarise(samples)]),
    ) as Record<Name, Sample>;
  }
}
