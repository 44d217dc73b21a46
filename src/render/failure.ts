import { type EksAmiError, IncompleteError } from '../core/errors.js';
import { followUp, type RunContext } from '../core/follow-up.js';
import { type Block, command, paragraph, section, styled } from './document/blocks.js';
import { failureBlocks, skippedBlocks } from './findings.js';

/** What a run that could not do its job prints: the cause, then the next step. */
export function failureView(error: EksAmiError, context: RunContext): Block[] {
  const summary = section(
    [styled('error', 'error:'), ` ${error.message}`],
    stepBlocks(error.nextStep, context),
  );
  if (!(error instanceof IncompleteError)) return [summary];
  return [
    summary,
    ...failureBlocks(error.failures, { verbose: false }),
    ...skippedBlocks(error.skipped),
  ];
}

/** A step that ends in a command gives it a line of its own, so that it can be pasted. */
function stepBlocks(step: string, context: RunContext): Block[] {
  const [, words, line] =
    /^(.*?:) ((?:eks-ami|terraform|tofu|aws) (?:(?!\. ).)*[^.])$/.exec(step) ?? [];
  return words && line ? [paragraph(words), command(followUp(line, context))] : [paragraph(step)];
}
