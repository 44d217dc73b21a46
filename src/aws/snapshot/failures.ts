import { own } from '../../core/collections.js';
import { EksAmiError } from '../../core/errors.js';
import type { RegionSnapshot, SavedFailure } from './format.js';

export function toSaved({ kind, message, nextStep, region }: EksAmiError): SavedFailure {
  return { kind, message, nextStep, region };
}

export function fromSaved(failure: SavedFailure, asked: string | null): EksAmiError {
  const { kind, message, nextStep, region = asked } = failure;
  return new EksAmiError(kind, message, { region, nextStep });
}

/** Keeps a failure, so that a replay fails in the same way. */
export async function noting<Answer>(
  saved: RegionSnapshot,
  question: string,
  answer: Promise<Answer>,
): Promise<Answer> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof EksAmiError) saved.failures[question] = toSaved(error);
    throw error;
  }
}

export function unrecorded(what: string, region: string | null): EksAmiError {
  const message = `The snapshot does not hold ${what}${region ? ` in ${region}` : ''}.`;
  return new EksAmiError('invalid-input', message, {
    region,
    nextStep: 'Run this same command with --record, and replay that file.',
  });
}

/** The failure that the question met when it was recorded, or else that it was never asked. */
export function gapIn(
  saved: RegionSnapshot,
  region: string,
  question: string,
  what: string,
): EksAmiError {
  const failure = own(saved.failures, question);
  return failure ? fromSaved(failure, region) : unrecorded(what, region);
}
