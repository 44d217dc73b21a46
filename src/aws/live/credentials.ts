import { defaultProvider } from '@aws-sdk/credential-provider-node';
import type { NodeHttpHandler } from '@smithy/node-http-handler';
import { credentialsError, roleError } from './credential-errors.js';
import type { Access, Settings } from './settings.js';

export interface Credentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string;
}

export type RequestHandler = Pick<NodeHttpHandler, 'handle'>;

/** Runs the SDK's whole chain once, then assumes the role if there is one. STS is asked in `region`. */
export async function loadCredentials(
  access: Access,
  settings: Settings,
  transport: NodeHttpHandler,
  region: string,
): Promise<Credentials> {
  const requestHandler: RequestHandler = {
    handle: (request) =>
      transport.handle(request, { abortSignal: AbortSignal.timeout(access.timeoutSeconds * 1000) }),
  };
  const { profile } = settings;
  const credentials =
    keysInEnvironment(access) ??
    (await defaultProvider({
      profile,
      mfaCodeProvider: access.mfaCode,
      clientConfig: { requestHandler },
      parentClientConfig: { region, profile, requestHandler },
    })().catch((error: unknown) => {
      throw credentialsError(error, profile);
    }));
  const { roleArn } = access;
  if (roleArn === undefined) return credentials;
  const { assumeRole } = await import('./assume-role.js');
  return assumeRole(roleArn, { region, profile, credentials, requestHandler }).catch(
    (error: unknown) => {
      throw roleError(error, roleArn);
    },
  );
}

/** As in the AWS CLI, they come before `AWS_PROFILE` and after `--profile`. The SDK has it otherwise. */
function keysInEnvironment(access: Access): Credentials | undefined {
  const { AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN } = process.env;
  if (access.profile !== undefined || !AWS_ACCESS_KEY_ID || !AWS_SECRET_ACCESS_KEY)
    return undefined;
  return {
    accessKeyId: AWS_ACCESS_KEY_ID,
    secretAccessKey: AWS_SECRET_ACCESS_KEY,
    sessionToken: AWS_SESSION_TOKEN || undefined,
  };
}
