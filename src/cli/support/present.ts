import { type RunContext, withFollowUps } from '../../core/follow-up.js';
import { type ExitCode, exitCodeOf, type Gate } from '../../core/gate.js';
import { stableJson } from '../../core/json.js';
import type { Report } from '../../core/report.js';
import type { AmiMap } from '../../images/ami-map.js';
import { writeText } from '../../io/write-file.js';
import { paragraph, styled, type View } from '../../render/document/blocks.js';
import { toMarkdown } from '../../render/document/markdown.js';
import { toTerminal } from '../../render/document/terminal.js';
import { closingBlocks } from '../../render/findings.js';
import type { MapFormat } from '../../render/maps/format.js';
import { printNotes, printResult, screenOf } from './streams.js';

export interface OutputFlags extends Gate, RunContext {
  readonly output: string;
  readonly outFile?: string;
  readonly verbose?: boolean;
}

export const REPORT_FORMATS: readonly string[] = ['table', 'json', 'markdown'];

const DEMO_NOTE = 'Demo: this data is constructed. It does not come from AWS.';

/** Prints a result as a table, JSON or Markdown, and sets the exit code. */
export function present<Result extends Report>(
  result: Result,
  view: View<Result>,
  flags: OutputFlags,
  exitCode: ExitCode = exitCodeOf(result, flags),
): void {
  // A run that failed never replaces a file: what it found goes to stdout instead.
  const outFile = exitCode === 1 ? undefined : flags.outFile;
  deliver(textOf(withFollowUps(result, flags), view, { ...flags, outFile }), outFile);
  if (outFile !== flags.outFile)
    printNotes([paragraph(`${flags.outFile} was not written: the run failed.`)]);
  // Markdown holds the note itself, and a terminal need not show it twice.
  const shown = flags.output === 'markdown' && outFile === undefined && process.stdout.isTTY;
  if (!shown) noteDemo(result);
  process.exitCode = exitCode;
}

/** Prints whole maps for another tool. What the user should know about them goes to stderr. */
export function presentMaps(
  format: MapFormat,
  maps: readonly AmiMap[],
  result: Report,
  flags: OutputFlags,
): void {
  const { text, findings = [] } = format(maps);
  const noted = { ...result, findings: [...result.findings, ...findings] };
  deliver(text, flags.outFile);
  printNotes(closingBlocks(withFollowUps(noted, flags), { verbose: flags.verbose === true }));
  noteDemo(result);
  process.exitCode = exitCodeOf(noted, flags);
}

function textOf<Result extends Report>(
  result: Result,
  view: View<Result>,
  flags: OutputFlags,
): string {
  if (flags.output === 'json') return stableJson(result);
  const blocks = view(result, { verbose: flags.verbose === true });
  if (flags.output !== 'markdown') {
    return toTerminal(blocks, screenOf(flags.outFile === undefined ? process.stdout : undefined));
  }
  // Markdown travels without the terminal in which it was made.
  return toMarkdown(result.source === 'demo' ? [...blocks, paragraph(DEMO_NOTE)] : blocks);
}

function deliver(text: string, outFile: string | undefined): void {
  if (outFile === undefined || outFile === '-') {
    printResult(text);
    return;
  }
  writeText(outFile, text);
  if (process.stderr.isTTY) printNotes([paragraph(`Wrote ${outFile}.`)]);
}

function noteDemo({ source }: Report): void {
  if (source === 'demo') printNotes([paragraph(styled('warning', DEMO_NOTE))]);
}
