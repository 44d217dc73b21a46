import { AwsError, type Call, type Service } from '../http/service';

const HOUR = 3_600_000;

function session({ input, world }: Call): object {
  const [, partition, account, role] =
    /^arn:([\w-]+):iam::(\d{12}):role\/(?:.*\/)?(.+)$/.exec(input.RoleArn) ?? [];
  if (!account) throw new AwsError('ValidationError', `${input.RoleArn} is invalid`);
  const principal = `assumed-role/${role}/${input.RoleSessionName}`;
  const keys = world.identities.issue({ account, principal });
  return {
    Credentials: {
      AccessKeyId: keys.accessKeyId,
      SecretAccessKey: keys.secretAccessKey,
      SessionToken: keys.sessionToken,
      Expiration: new Date(Date.now() + HOUR),
    },
    AssumedRoleUser: {
      AssumedRoleId: `AROAFAKE:${input.RoleSessionName}`,
      Arn: `arn:${partition}:sts::${account}:${principal}`,
    },
  };
}

function AssumeRole(call: Call): object {
  const { RoleArn, ExternalId, SerialNumber, TokenCode } = call.input;
  const { externalId, mfa } = call.world.identities.trust.get(RoleArn) ?? {};
  if (mfa && SerialNumber === mfa.serial && TokenCode !== mfa.code) {
    throw new AwsError(
      'AccessDenied',
      'MultiFactorAuthentication failed with invalid MFA one time pass code.',
      403,
    );
  }
  if ((externalId && ExternalId !== externalId) || (mfa && SerialNumber !== mfa.serial)) {
    const message = `User: ${call.callerArn} is not authorized to perform: sts:AssumeRole on resource: ${RoleArn}`;
    throw new AwsError('AccessDenied', message, 403);
  }
  return session(call);
}

function AssumeRoleWithWebIdentity(call: Call): object {
  const token = call.world.identities.trust.get(call.input.RoleArn)?.webIdentityToken;
  if (token && call.input.WebIdentityToken !== token) {
    throw new AwsError('InvalidIdentityToken', 'The web identity token could not be validated.');
  }
  return session(call);
}

function GetCallerIdentity({ callerArn, account }: Call): object {
  return { Arn: callerArn, UserId: 'AIDAFAKE', Account: account };
}

export const sts: Service = {
  name: 'sts',
  protocol: 'query',
  actions: { AssumeRole, AssumeRoleWithWebIdentity, GetCallerIdentity },
};
