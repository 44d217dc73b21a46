import { shellCommand } from '../core/shell.js';

/** Writes a command line for the user to run next. */
export type Suggest = (...words: readonly string[]) => string;

/** Its commands work on the same lock file and the same data as this run. */
export function suggester({
  lock,
  demo,
}: {
  readonly lock?: string;
  readonly demo?: boolean;
}): Suggest {
  const flags = [...(lock === undefined ? [] : ['--lock', lock]), ...(demo ? ['--demo'] : [])];
  return (...words) => shellCommand('eks-ami', ...words, ...flags);
}
