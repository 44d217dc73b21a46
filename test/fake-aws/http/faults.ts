import { AwsError, type Call, type Protocol } from './service';

/** Which requests are meant. What is left out means "any". */
export interface Match {
  region?: string | readonly string[];
  service?: string | readonly string[];
  action?: string | readonly string[];
  account?: string | readonly string[];
  accessKeyId?: string | readonly string[];
}

type Matched = Record<keyof Match, string>;

export const matches = (match: Match, request: Matched): boolean =>
  (['region', 'service', 'action', 'account', 'accessKeyId'] as const).every((key) =>
    [match[key] ?? request[key]].flat().includes(request[key]),
  );

type Refusal =
  'deny' | 'scp-deny' | 'throttle' | 'server-error' | 'bad-credentials' | 'expired-credentials';
export type Breakdown = 'hang' | 'stall' | 'reset' | 'garbage' | 'empty' | 'truncated';
export type FaultKind = Refusal | Breakdown | AwsError;

export interface Fault extends Match {
  /** Only this many requests meet the fault. */
  times?: number;
  when?(call: Call): boolean;
}

type Codes = Record<Protocol, [code: string, status: number]>;

const DENIED: Codes = {
  ec2: ['UnauthorizedOperation', 403],
  query: ['AccessDenied', 403],
  json: ['AccessDeniedException', 400],
  'rest-json': ['AccessDeniedException', 403],
};

const CODES: Record<Refusal, Codes> = {
  deny: DENIED,
  'scp-deny': DENIED,
  throttle: {
    ec2: ['RequestLimitExceeded', 503],
    query: ['Throttling', 400],
    json: ['ThrottlingException', 400],
    'rest-json': ['TooManyRequestsException', 429],
  },
  'server-error': {
    ec2: ['InternalError', 500],
    query: ['InternalFailure', 500],
    json: ['InternalServerError', 500],
    'rest-json': ['ServerException', 500],
  },
  'bad-credentials': {
    ec2: ['AuthFailure', 401],
    query: ['InvalidClientTokenId', 403],
    json: ['UnrecognizedClientException', 400],
    'rest-json': ['UnrecognizedClientException', 403],
  },
  'expired-credentials': {
    ec2: ['RequestExpired', 400],
    query: ['ExpiredToken', 403],
    json: ['ExpiredTokenException', 400],
    'rest-json': ['ExpiredTokenException', 403],
  },
};

function messageOf(kind: Refusal, ec2: boolean, { callerArn, service, action }: Call): string {
  const denied = `${ec2 ? 'You are not authorized to perform this operation. ' : ''}User: ${callerArn} is not authorized to perform: ${service}:${action}`;
  const messages: Record<Refusal, string> = {
    deny: `${denied} because no identity-based policy allows the ${service}:${action} action`,
    'scp-deny': `${denied} with an explicit deny in a service control policy`,
    throttle: ec2 ? 'Request limit exceeded.' : 'Rate exceeded',
    'server-error': 'An internal error has occurred',
    'bad-credentials': ec2
      ? 'AWS was not able to validate the provided access credentials'
      : 'The security token included in the request is invalid.',
    'expired-credentials': ec2
      ? 'Request has expired.'
      : 'The security token included in the request is expired',
  };
  return messages[kind];
}

export const isRefusal = (kind: string): kind is Refusal => kind in CODES;

export function refusal(kind: Refusal, protocol: Protocol, call: Call): AwsError {
  const [code, status] = CODES[kind][protocol];
  return new AwsError(code, messageOf(kind, protocol === 'ec2', call), status);
}

export class Faults {
  #rules: { kind: FaultKind; fault: Fault; left: number }[] = [];

  add(kind: FaultKind, fault: Fault): void {
    this.#rules.push({ kind, fault, left: fault.times ?? Infinity });
  }

  clear(): void {
    this.#rules = [];
  }

  /** The first fault that applies, which is then used up once. */
  take(call: Call): FaultKind | undefined {
    const rule = this.#rules.find(
      ({ fault, left }) => left > 0 && matches(fault, call) && (fault.when?.(call) ?? true),
    );
    if (rule) rule.left--;
    return rule?.kind;
  }
}
