// Runs one suite in a process of its own, so that no suite's heap or servers slow the next.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Bench, type Suite } from './bench';

const [name, mode] = process.argv.slice(2);
const home = mkdtempSync(join(tmpdir(), 'eks-ami-bench-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

const suite: Suite = (await import(`../${name}.ts`)).default;
const rows = await suite(new Bench(home, mode === 'quick'));
process.send?.(rows, () => process.exit());
