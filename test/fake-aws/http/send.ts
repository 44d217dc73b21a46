import type { ServerResponse } from 'node:http';
import type { Breakdown } from './faults';
import type { Reply } from './reply';

const half = ({ body }: Reply): Buffer => body.subarray(0, body.length / 2);

function write(response: ServerResponse, { status, headers, body }: Reply): void {
  response.writeHead(status, { ...headers, 'content-length': body.length }).end(body);
}

const SIGN_IN_PAGE = Buffer.from('<html><body><h1>Sign in to this network</h1></body></html>');

const BREAKDOWNS: Record<Breakdown, (response: ServerResponse, reply: Reply) => void> = {
  hang: () => {},
  stall: (response, reply) => response.writeHead(reply.status, reply.headers).write(half(reply)),
  reset: (response) => response.destroy(),
  garbage: (response, reply) =>
    write(response, {
      ...reply,
      status: 200,
      headers: { 'content-type': 'text/html' },
      body: SIGN_IN_PAGE,
    }),
  empty: (response, reply) => write(response, { ...reply, status: 200, body: Buffer.alloc(0) }),
  truncated: (response, reply) => write(response, { ...reply, body: half(reply) }),
};

export function send(response: ServerResponse, reply: Reply, breakdown?: Breakdown): void {
  (breakdown ? BREAKDOWNS[breakdown] : write)(response, reply);
}
