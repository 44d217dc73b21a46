import type { Analysis } from './result.js';

function reworded(advice: string): string {
  return advice
    .replace('Add --live', 'Fix the AWS error')
    .replace('add --live', 'fix the AWS error');
}

/** For a run under `--live` in which AWS failed: the flag is there, so the error is what to mend. */
export function afterAwsFailed(analysis: Analysis): Analysis {
  return {
    ...analysis,
    gaps: analysis.gaps.map((gap) => ({ ...gap, settledBy: reworded(gap.settledBy) })),
    causes: analysis.causes.map((cause) => ({
      ...cause,
      remedies: cause.remedies.map((remedy) => ({ ...remedy, text: reworded(remedy.text) })),
    })),
  };
}
