import { AwsError, type Call, type Service } from '../http/service';

const HOUR = 3_600_000;

function GetRoleCredentials({ input, headers, world }: Call): object {
  if (!world.identities.ssoTokens.has(String(headers['x-amz-sso_bearer_token']))) {
    throw new AwsError('UnauthorizedException', 'Session token not found or invalid', 401);
  }
  const principal = `assumed-role/AWSReservedSSO_${input.role_name}/tester`;
  const keys = world.identities.issue({ account: input.account_id, principal });
  return { roleCredentials: { ...keys, expiration: Date.now() + HOUR } };
}

export const sso: Service = {
  name: 'sso',
  protocol: 'rest-json',
  routes: { 'GET /federation/credentials': 'GetRoleCredentials' },
  actions: { GetRoleCredentials },
};
