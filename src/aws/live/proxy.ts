import type { SecureContext } from 'node:tls';
import { ProxyAgent } from 'proxy-agent';

/** Follows `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
export function proxyAgent(context: () => SecureContext): ProxyAgent {
  const secureContext = context();
  // The agent's own options secure the way to the proxy; those of a request, the tunnel through it.
  const agent = new ProxyAgent({ keepAlive: true, secureContext });
  const connect = agent.connect.bind(agent);
  agent.connect = (request, options) => connect(request, Object.assign(options, { secureContext }));
  return agent;
}
