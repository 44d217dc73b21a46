import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { meetsTarget, type Row } from './row';

function figure(value: number, unit: Row['unit']): string {
  const digits = Number.isInteger(value) || value >= 100 ? value.toFixed(0) : value.toPrecision(3);
  return `${Number(digits)}${unit === '×' || unit === '' ? unit : ` ${unit}`}`;
}

function cells(suite: string, row: Row): string[] {
  const { name, value, unit, target, detail = '' } = row;
  if (!target) return [suite, name, figure(value, unit), '', '', detail];
  const bound =
    'atMost' in target ? `≤ ${figure(target.atMost, unit)}` : `≥ ${figure(target.atLeast, unit)}`;
  return [suite, name, figure(value, unit), bound, meetsTarget(row) ? 'yes' : 'NO', detail];
}

/** Aligned Markdown, which reads in a terminal and pastes into a page. */
export function table(results: ReadonlyMap<string, readonly Row[]>): string {
  const header = ['Suite', 'Measure', 'Result', 'Target', 'Met', 'From'];
  const body = [...results].flatMap(([suite, rows]) => rows.map((row) => cells(suite, row)));
  const widths = header.map((_, column) =>
    Math.max(...[header, ...body].map((line) => line[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map(
      (line) => `| ${line.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`,
    )
    .join('\n');
}

export function machine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${availableParallelism()} cores (${cpus()[0]?.model}), ${memory}, ${type()} ${process.arch}, Node ${process.version}`;
}
