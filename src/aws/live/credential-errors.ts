import { EksAmiError } from '../../core/errors.js';
import { shellCommand } from '../../core/shell.js';
import { detailOf, isDenial, isNetworkFault, NETWORK_STEP } from './sdk-errors.js';

/** Why the credential chain gave nothing, in one message with the next step. */
export function credentialsError(cause: unknown, profile: string | undefined): EksAmiError {
  if (cause instanceof EksAmiError) return cause;
  const detail = detailOf(cause);
  const withProfile = (...words: string[]): string =>
    shellCommand('aws', ...words, ...(profile === undefined ? [] : ['--profile', profile]));
  const error = (message: string, nextStep: string): EksAmiError =>
    new EksAmiError('credentials', message, { nextStep, cause });

  if (isNetworkFault(cause)) return unreachable(cause);
  if (
    /\bSSO\b|Session token not found or invalid/i.test(detail) &&
    !/configured with invalid/.test(detail)
  ) {
    return error(
      'Your AWS SSO session has expired, or was never started.',
      `Sign in: ${withProfile('sso', 'login')}`,
    );
  }
  if (detail.includes('Could not load credentials from any providers')) {
    return error(
      profile === undefined
        ? 'No AWS credentials were found.'
        : `The profile "${profile}" gave no AWS credentials.`,
      'Use --profile, or set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. To try the tool with no account, add --demo.',
    );
  }
  return error(
    `Cannot get AWS credentials: ${detail}`,
    `Check them with: ${withProfile('sts', 'get-caller-identity')}`,
  );
}

export function roleError(cause: unknown, roleArn: string): EksAmiError {
  if (isNetworkFault(cause)) return unreachable(cause);
  return new EksAmiError('credentials', `Cannot assume ${roleArn}: ${detailOf(cause)}`, {
    cause,
    nextStep: isDenial(cause)
      ? "Allow sts:AssumeRole on it for your identity, and check the role's trust policy."
      : 'Check your own credentials with: aws sts get-caller-identity',
  });
}

function unreachable(cause: unknown): EksAmiError {
  const message = `Cannot reach the service that issues your credentials: ${detailOf(cause)}`;
  return new EksAmiError('unreachable', message, { nextStep: NETWORK_STEP, cause });
}
