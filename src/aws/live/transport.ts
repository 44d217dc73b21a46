import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { createSecureContext, type SecureContext } from 'node:tls';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { invalidInput } from '../../core/errors.js';
import { MEBIBYTE, readText } from '../../io/read-file.js';

const PROXY_VARIABLE = /^(?:https?|all)_proxy$/i;

/** One pool of connections for every client. The SDK by itself ignores proxies and CA bundles. */
export async function openTransport(caBundle: string | undefined): Promise<NodeHttpHandler> {
  const context = contextOf(caBundle);
  const proxied = Object.keys(process.env).some(
    (name) => PROXY_VARIABLE.test(name) && process.env[name],
  );
  if (proxied) {
    const agent = (await import('./proxy.js')).proxyAgent(context);
    return new NodeHttpHandler({ httpAgent: agent, httpsAgent: agent });
  }
  const httpsAgent = new HttpsAgent({ keepAlive: true });
  const connect = httpsAgent.createConnection.bind(httpsAgent);
  httpsAgent.createConnection = (options, done) =>
    connect({ ...options, secureContext: context() } as typeof options, done);
  return new NodeHttpHandler({ httpAgent: new HttpAgent({ keepAlive: true }), httpsAgent });
}

/** Parsing a bundle is slow, so it is done once, and only if a connection needs it. */
function contextOf(caBundle: string | undefined): () => SecureContext {
  const ca = caBundle === undefined ? undefined : readText(caBundle, 16 * MEBIBYTE);
  if (ca?.includes('-----BEGIN') === false) {
    throw invalidInput(
      `The CA bundle ${caBundle} holds no certificate.`,
      'Point AWS_CA_BUNDLE, or ca_bundle in the profile, at a PEM file.',
    );
  }
  let context: SecureContext | undefined;
  return () => {
    context ??= createSecureContext({ ca });
    return context;
  };
}
