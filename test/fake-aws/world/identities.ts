import type { Partition } from './regions';

/** The account of any access key that the fake did not issue. */
export const ACCOUNT = '111122223333';

export interface Identity {
  account: string;
  /** The end of the ARN: `user/NAME` or `assumed-role/ROLE/SESSION`. */
  principal: string;
  /** The only partition in which the key works. Left out, it works in all. */
  partition?: Partition;
  sessionToken?: string;
}

export interface Keys {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

/** What `AssumeRole` and `AssumeRoleWithWebIdentity` demand. A role with none admits anyone. */
export interface Trust {
  externalId?: string;
  mfa?: { serial: string; code: string };
  webIdentityToken?: string;
}

export class Identities {
  readonly trust = new Map<string, Trust>();
  readonly ssoTokens = new Set<string>();
  readonly #issued = new Map<string, Identity>();

  issue(identity: Identity): Keys {
    const temporary = identity.principal.startsWith('assumed-role/');
    const accessKeyId = `${temporary ? 'ASIA' : 'AKIA'}FAKE${String(this.#issued.size).padStart(12, '0')}`;
    const sessionToken = temporary ? `session-of-${accessKeyId}` : undefined;
    this.#issued.set(accessKeyId, { ...identity, sessionToken });
    return { accessKeyId, secretAccessKey: 'fake-secret', sessionToken };
  }

  of(accessKeyId: string): Identity {
    return this.#issued.get(accessKeyId) ?? { account: ACCOUNT, principal: 'user/tester' };
  }
}
