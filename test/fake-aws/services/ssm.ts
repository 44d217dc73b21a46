import { AwsError, type Call, type Service } from '../http/service';
import { isPublic } from '../world/parameters';

const REFERENCE = /^(?:arn:[\w-]+:ssm:([\w-]+):(\d*):parameter)?([\w./-]+)(?::([\w.-]+))?$/;

function checkNamespace(name: string, { world, region }: Call): void {
  const namespace = name.split('/').slice(0, 4).join('/');
  if (isPublic(name) && !world.parameters.hasNamespace(region, namespace)) {
    throw new AwsError(
      'AccessDeniedException',
      `No access to "/aws/" namespace: ${namespace.slice(1)} is not a valid namespace`,
    );
  }
}

/** `reference` is a name or an ARN, with or without `:version` or `:label`. */
function find(reference: string, call: Call): object | undefined {
  const [, region = call.region, owner, name, selector] = REFERENCE.exec(reference) ?? [];
  if (name === undefined || region !== call.region) return undefined;
  checkNamespace(name, call);
  const account = owner || call.account;
  const versions = call.world.parameters.versions(account, region, name);
  const index = versions.findLastIndex(
    ({ labels }, at) =>
      selector === undefined || selector === String(at + 1) || labels?.includes(selector),
  );
  const found = versions[index];
  if (!found) return undefined;
  const encrypted = found.type === 'SecureString' && !call.input.WithDecryption;
  return {
    ARN: `arn:${call.partition}:ssm:${region}:${isPublic(name) ? '' : account}:parameter/${name.replace(/^\//, '')}`,
    DataType: 'text',
    LastModifiedDate: found.modifiedAt,
    // A parameter that another account shares is named by its ARN.
    Name: account === call.account ? name : reference.replace(/(parameter[^:]*):.*/, '$1'),
    Selector: selector && `:${selector}`,
    Type: found.type ?? 'String',
    Value: encrypted ? Buffer.from(found.value).toString('base64') : found.value,
    Version: index + 1,
  };
}

function GetParameter(call: Call): object {
  const Parameter = find(call.input.Name, call);
  if (!Parameter) throw new AwsError('ParameterNotFound', '');
  return { Parameter };
}

function GetParameters(call: Call): object {
  const names: string[] = call.input.Names ?? [];
  if (names.length < 1 || names.length > 10) {
    throw new AwsError(
      'ValidationException',
      "1 validation error detected: Value at 'names' failed to satisfy constraint: Member must have length between 1 and 10",
    );
  }
  const answers = [...new Set(names)].sort().map((name) => ({ name, parameter: find(name, call) }));
  return {
    InvalidParameters: answers.filter(({ parameter }) => !parameter).map(({ name }) => name),
    Parameters: answers.flatMap(({ parameter }) => parameter ?? []),
  };
}

export const ssm: Service = {
  name: 'ssm',
  protocol: 'json',
  actions: { GetParameter, GetParameters },
};
