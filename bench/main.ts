// npm run bench [-- [--quick] SUITE...]. Exits 1 if a suite fails; a missed target is only shown.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Row } from './harness/row';
import { machine, table } from './harness/table';

const suites = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'main.ts')
  .map((file) => basename(file, '.ts'));

async function runSuite(name: string, quick: boolean): Promise<Row[] | undefined> {
  const child = fork(join(import.meta.dirname, 'harness/run-suite.ts'), [
    name,
    quick ? 'quick' : 'full',
  ]);
  let rows: Row[] | undefined;
  child.on('message', (message: Row[]) => {
    rows = message;
  });
  await once(child, 'close');
  return rows;
}

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' } },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". The suites are: ${suites.join(', ')}.`);
  process.exit(1);
}

const results = new Map<string, Row[]>();
for (const name of positionals.length > 0 ? positionals : suites) {
  console.error(`Measuring ${name}`);
  const rows = await runSuite(name, values.quick ?? false);
  if (rows) {
    results.set(name, rows);
  } else {
    console.error(`The suite ${name} failed.`);
    process.exitCode = 1;
  }
}

console.log(`\n${table(results)}\n\n${machine()}`);
if (values.quick)
  console.log('A quick trial: fewer runs and smaller inputs than the targets assume.');
