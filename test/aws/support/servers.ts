import { once } from 'node:events';
import { createServer, type RequestListener, request, type Server } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { generate } from 'selfsigned';
import { onTestFinished } from 'vitest';

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A loopback server for the length of one test. Returns its URL. */
export async function serve(listener: RequestListener) {
  return `http://${await listen(createServer(listener))}`;
}

/** A proxy that leads only to `target`, and notes the `Proxy-Authorization` of each use. */
export async function startProxy(target: string, refusal?: string) {
  const { port } = new URL(target);
  const uses: (string | undefined)[] = [];
  const server = createServer((message, response) => {
    const { method, headers, url: path } = message;
    uses.push(headers['proxy-authorization']);
    const onward = request({ host: '127.0.0.1', port, method, path, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    );
    message.pipe(onward).on('error', () => response.destroy());
  });
  server.on('connect', (message, socket) => {
    uses.push(message.headers['proxy-authorization']);
    socket.on('error', () => {});
    if (refusal) {
      socket.end(`HTTP/1.1 ${refusal}\r\ncontent-length: 0\r\n\r\n`);
      return;
    }
    const onward = connect(Number(port), '127.0.0.1').on('error', () => socket.destroy());
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  const host = await listen(server);
  return { host, url: `http://${host}`, uses };
}

/** A self-signed certificate for 127.0.0.1. */
export async function certificate() {
  const pems = await generate([{ name: 'commonName', value: 'eks-ami test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  return { key: pems.private, cert: pems.cert };
}
