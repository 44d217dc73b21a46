import type { AwsError, Protocol } from './service';
import { toXml } from './xml';

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** The error code, or `ok`. */
  outcome: string;
}

const REQUEST_ID = '00000000-0000-4000-8000-000000000000';
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

const CONTENT_TYPES: Record<Protocol, string> = {
  ec2: 'text/xml;charset=UTF-8',
  query: 'text/xml',
  json: 'application/x-amz-json-1.1',
  'rest-json': 'application/json',
};

function reply(protocol: Protocol, body: string): Reply {
  const headers = { 'content-type': CONTENT_TYPES[protocol], 'x-amzn-requestid': REQUEST_ID };
  return { status: 200, headers, body: Buffer.from(body), outcome: 'ok' };
}

function epochSeconds(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  return original instanceof Date ? original.getTime() / 1000 : value;
}

export function success(protocol: Protocol, action: string, members: object): Reply {
  if (protocol === 'ec2') {
    const xml = toXml({ requestId: REQUEST_ID, ...members }, 'item');
    const namespace = 'http://ec2.amazonaws.com/doc/2016-11-15/';
    return reply(
      protocol,
      `${DECLARATION}<${action}Response xmlns="${namespace}">${xml}</${action}Response>`,
    );
  }
  if (protocol === 'query') {
    const response = { [`${action}Result`]: members, ResponseMetadata: { RequestId: REQUEST_ID } };
    return reply(protocol, toXml({ [`${action}Response`]: response }, 'member'));
  }
  return reply(protocol, JSON.stringify(members, epochSeconds));
}

export function failure(protocol: Protocol, { code, message, status }: AwsError): Reply {
  const error = { Code: code, Message: message };
  const Type = status >= 500 ? 'Receiver' : 'Sender';
  const bodies: Record<Protocol, string> = {
    ec2:
      DECLARATION +
      toXml({ Response: { Errors: { Error: error }, RequestID: REQUEST_ID } }, 'item'),
    query: toXml({ ErrorResponse: { Error: { Type, ...error }, RequestId: REQUEST_ID } }, 'member'),
    json: JSON.stringify({ __type: code, message }),
    'rest-json': JSON.stringify({ message }),
  };
  const { headers, body } = reply(protocol, bodies[protocol]);
  if (protocol === 'rest-json') headers['x-amzn-errortype'] = code;
  return { status, headers, body, outcome: code };
}
