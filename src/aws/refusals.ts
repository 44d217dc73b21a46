import { EksAmiError } from '../core/errors.js';

/** How the message of such a denial begins, which is also how a snapshot keeps it. */
export const SCP_DENIAL = 'A service control policy denies';

export function isScpDenial(error: EksAmiError): boolean {
  return error.kind === 'access-denied' && error.message.startsWith(SCP_DENIAL);
}

export function notEnabled(region: string): EksAmiError {
  return new EksAmiError('region-not-enabled', `${region} is not enabled for this account.`, {
    region,
    nextStep: `Leave it out, or enable it: aws account enable-region --region-name ${region}`,
  });
}
