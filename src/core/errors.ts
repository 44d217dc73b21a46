/** Why a job could not be done. Absent, denied, throttled and unreachable are different answers. */
export const ERROR_KINDS = [
  'access-denied',
  'throttled',
  'unreachable',
  'credentials',
  'region-not-enabled',
  'usage',
  'invalid-input',
  'not-found',
  'conflict',
  'aws-error',
  'internal',
] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** An error as a result reports it. */
export interface Failure {
  readonly region: string | null;
  readonly kind: ErrorKind;
  readonly message: string;
  /** What to do about it. */
  readonly nextStep: string;
  readonly account?: string;
}

export type SkipReason = 'not-enabled' | 'scp-denied';

/** A region that `--all-regions` left out, which is no error. */
export interface Skipped {
  readonly region: string;
  readonly reason: SkipReason;
  readonly account?: string;
}

export interface ErrorDetails {
  readonly nextStep: string;
  readonly region?: string | null;
  readonly cause?: unknown;
}

/** A fault that the user can act on. Only the CLI's entry point prints it. */
export class EksAmiError extends Error {
  override readonly name: string = 'EksAmiError';
  readonly kind: ErrorKind;
  readonly nextStep: string;
  readonly region: string | null;

  constructor(kind: ErrorKind, message: string, details: ErrorDetails) {
    super(message, { cause: details.cause });
    this.kind = kind;
    this.nextStep = details.nextStep;
    this.region = details.region ?? null;
  }

  toFailure(): Failure {
    return { region: this.region, kind: this.kind, message: this.message, nextStep: this.nextStep };
  }
}

/** The job needed answers that some regions did not give. It carries each region's own error. */
export class IncompleteError extends EksAmiError {
  readonly failures: readonly Failure[];
  readonly skipped: readonly Skipped[];

  constructor(
    message: string,
    details: { nextStep: string; failures: readonly Failure[]; skipped: readonly Skipped[] },
  ) {
    super(details.failures[0]?.kind ?? 'not-found', message, details);
    this.failures = details.failures;
    this.skipped = details.skipped;
  }
}

export function usageError(message: string, nextStep: string): EksAmiError {
  return new EksAmiError('usage', message, { nextStep });
}

export function invalidInput(message: string, nextStep: string, cause?: unknown): EksAmiError {
  return new EksAmiError('invalid-input', message, { nextStep, cause });
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  return typeof code === 'string' ? code : undefined;
}
