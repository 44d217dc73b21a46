import type { Command, Option } from 'commander';

export type Example = readonly [comment: string, line: string];

/** Ends a command's help. Keep each line within 78 columns. */
export function addExamples(command: Command, examples: readonly Example[]): void {
  const lines = examples.map(([comment, line]) => `  # ${comment}\n  ${line}`);
  command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}

/** A flag's text in the help, with its choices as a plain list. */
export function describeOption({ long, description, argChoices, defaultValue }: Option): string {
  if (argChoices === undefined || long === '--allow') return description;
  const choices = argChoices.map((one) => (one === defaultValue ? `${one} (default)` : one));
  return `${description}: ${choices.join(', ')}`;
}

/** Lists the kinds below the flags, where they have the whole width. */
export function addKinds(command: Command, kinds: readonly string[]): void {
  command.addHelpText('after', () => {
    const width = Math.min(process.stdout.columns || 80, 80) - 2;
    const lines = command.createHelp().boxWrap(kinds.join(', '), width);
    return `\nKinds for --allow:\n${lines.replace(/^/gm, '  ')}`;
  });
}
