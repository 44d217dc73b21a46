import { type EksAmiError, IncompleteError } from '../core/errors.js';
import { type RunContext, withFollowUps } from '../core/follow-up.js';
import { type Block, section, styled } from './document/blocks.js';
import { failureBlocks, skippedBlocks, stepBlocks } from './findings.js';

/** What a run that could not do its job prints: the cause, then the next step. */
export function failureView(error: EksAmiError, context: RunContext): Block[] {
  const { message, nextStep } = withFollowUps(error.toFailure(), context);
  const summary = section([styled('error', 'error:'), ` ${message}`], stepBlocks(nextStep));
  if (!(error instanceof IncompleteError)) return [summary];
  return [
    summary,
    ...failureBlocks(withFollowUps(error.failures, context), { verbose: false }),
    ...skippedBlocks(error.skipped),
  ];
}
