import assert from 'node:assert/strict';
import type { Bench } from './harness/bench';
import { type Row, ratio } from './harness/row';

export default async function startup(bench: Bench): Promise<Row[]> {
  const { node, help, version } = await bench.measure(
    {
      node: bench.emptyNode,
      help: bench.eksAmi('--help', { check: (stdout) => assert.match(stdout, /audit/) }),
      version: bench.eksAmi('--version', { check: (stdout) => assert.match(stdout, /^\d+\.\d+/) }),
    },
    31,
  );
  return [
    ratio('--help / empty Node start', help, node, { atMost: 2 }),
    ratio('--version / empty Node start', version, node, { atMost: 2 }),
  ];
}
