import { diagnosticStart } from '../terraform/text/diagnostics.js';
import { isLooseChange } from '../terraform/text/entry-line.js';
import { parseHeader, parseOpener } from '../terraform/text/header.js';
import { indentOf, type Landmark, landmarkOf, MARGIN } from '../terraform/text/landmarks.js';
import { parseLegacyChange, parseLegacyHeader } from '../terraform/text/legacy.js';
import { parseStep } from '../terraform/text/progress.js';

/** What a line is to the plan around it. */
type Part = 'refresh' | 'announcement' | 'change' | 'outcome' | 'other' | 'error';

const LANDMARK_PARTS: Readonly<Record<Landmark['kind'], Part>> = {
  drift: 'change',
  postponed: 'change',
  legend: 'change',
  actions: 'announcement',
  summary: 'outcome',
  nothing: 'outcome',
  failed: 'other',
  outputs: 'other',
  'state-only': 'other',
  applied: 'other',
};

/** Null for a line that shows no sign of being Terraform's. */
function partOf(line: string): Part | null {
  if (indentOf(line) >= MARGIN) return null;
  const text = line.trim();
  const landmark = landmarkOf(text);
  if (landmark) return LANDMARK_PARTS[landmark.kind];
  if (parseHeader(text) ?? parseOpener(text)?.action) return 'change';
  // A list in prose or in a warning has dashes too.
  if (!text.startsWith('- ') && parseLegacyHeader(text)) return 'change';
  const step = parseStep(text);
  // Deferred data sources are read during the apply that follows a plan.
  if (step) return step.action === 'read' && step.address.mode === 'managed' ? 'refresh' : 'other';
  return diagnosticStart(line)?.isError ? 'error' : null;
}

interface Run {
  readonly lines: string[];
  readonly parts: Set<Part>;
  /** The lines of its changes and its outcome, by which a repetition is known. */
  from?: number;
  to?: number;
}

function startsAnotherRun({ parts }: Run, part: Part): boolean {
  if (parts.has('outcome')) return part !== 'other' && part !== 'error';
  return part === 'announcement' && parts.has('announcement');
}

function splitRuns(lines: readonly string[]): Run[] {
  let run: Run = { lines: [], parts: new Set() };
  const runs = [run];
  for (const line of lines) {
    const part = partOf(line);
    if (part && startsAnotherRun(run, part)) {
      run = { lines: [], parts: new Set() };
      runs.push(run);
    }
    if (part) run.parts.add(part);
    if (part === 'change' || part === 'outcome') run.from ??= run.lines.length;
    run.lines.push(line);
    if (part === 'outcome') run.to = run.lines.length;
  }
  return runs;
}

/**
 * Comments on pull requests repeat the summary above or below the plan, and a job that plans and
 * then applies prints the plan twice. What follows a repetition is kept, for its errors.
 */
function withoutRepetitions(runs: readonly Run[]): string[][] {
  const summaryOf = ({ lines, to = 0 }: Run): string => lines[to - 1]?.trim() ?? '';
  const isBare = ({ from = 0, to }: Run): boolean => to === from + 1;
  const bySummary = new Map(runs.filter((run) => !isBare(run)).map((run) => [summaryOf(run), run]));
  const kept = new Map<unknown, string[]>();
  const keyOf = (run: Run): unknown =>
    run.to ? run.lines.slice(run.from, run.to).join('\n') : run;
  const repeats = runs.filter((run) => isBare(run) && bySummary.has(summaryOf(run)));
  const isRepeat = new Set(repeats);
  const append = (key: unknown, run: Run): void => {
    const lines = kept.get(key);
    if (!lines) kept.set(key, [...run.lines]);
    else
      for (const line of [...run.lines.slice(0, run.from), ...run.lines.slice(run.to)])
        lines.push(line);
  };
  for (const run of runs) if (!isRepeat.has(run)) append(keyOf(run), run);
  const keys = new Map([...bySummary].map(([summary, run]) => [summary, keyOf(run)]));
  for (const run of repeats) append(keys.get(summaryOf(run)), run);
  return [...kept.values()];
}

const isAttributeChange = (line: string): boolean =>
  isLooseChange(line) || parseLegacyChange(line.trim())?.before !== undefined;

/** Other tools report errors in the same words. */
const FROM_CLOUDFORMATION = /AWS::\w+::|^Stack \S|^Resources:|There were no differences/;

/** The lines of each plan in what one unit wrote. Empty if there is no trace of one. */
export function planTexts(lines: readonly string[]): (readonly string[])[] {
  const runs = splitRuns(lines);
  if (runs.length > 1) return withoutRepetitions(runs);
  const parts = runs[0]?.parts ?? new Set();
  if ([...parts].some((part) => part !== 'error')) return [lines];
  if (lines.some((line) => FROM_CLOUDFORMATION.test(line))) return [];
  return parts.size > 0 || lines.some(isAttributeChange) ? [lines] : [];
}
