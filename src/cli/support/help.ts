import type { Command } from 'commander';

export type Example = readonly [comment: string, line: string];

/** Ends a command's help. Keep each line within 78 columns. */
export function addExamples(command: Command, examples: readonly Example[]): void {
  const lines = examples.map(([comment, line]) => `  # ${comment}\n  ${line}`);
  command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
