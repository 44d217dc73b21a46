import type { IncomingMessage } from 'node:http';
import type { Input, Protocol, Service } from './service';

export interface Request {
  service: string;
  protocol: Protocol;
  action: string;
  /** Empty for the two calls that are not signed. */
  region: string;
  accessKeyId: string;
  input: Input;
}

function unflatten(parameters: URLSearchParams): Input {
  const input: Input = {};
  for (const [key, value] of parameters) {
    const path = key
      .replace(/\.member(?=\.\d)/g, '')
      .split('.')
      .map((step) => (/^\d+$/.test(step) ? Number(step) - 1 : step));
    let parent = input;
    path.forEach((step, depth) => {
      const next = path[depth + 1];
      if (next === undefined) parent[step] = value;
      else parent[step] ??= typeof next === 'number' ? [] : {};
      parent = parent[step];
    });
  }
  return input;
}

function route(
  routes: Record<string, string>,
  method: string,
  url: URL,
): Pick<Request, 'action' | 'input'> {
  const line = `${method} ${url.pathname}`;
  for (const [template, action] of Object.entries(routes)) {
    const match = new RegExp(`^${template.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(line);
    if (!match) continue;
    const labels = Object.entries(match.groups ?? {}).map(([name, text]) => [
      name,
      decodeURIComponent(text),
    ]);
    return { action, input: Object.fromEntries([...url.searchParams, ...labels]) };
  }
  return { action: line, input: {} };
}

export function readRequest(
  message: IncomingMessage,
  body: string,
  services: ReadonlyMap<string, Service>,
): Request {
  const url = new URL(message.url ?? '/', 'http://fake');
  const scope = /Credential=([^/]+)\/\d+\/([^/]+)\/([^/]+)\//.exec(
    message.headers.authorization ?? '',
  );
  const unsigned = url.pathname.startsWith('/federation/') ? 'sso' : 'sts';
  const [, accessKeyId = '', region = '', service = unsigned] = scope ?? [];
  const { protocol = body.startsWith('Action=') ? 'query' : 'rest-json', routes = {} } =
    services.get(service) ?? {};
  const signed = { service, protocol, region, accessKeyId };

  if (protocol === 'rest-json') {
    const { action, input } = route(routes, message.method ?? 'GET', url);
    return { ...signed, action, input: { ...input, ...JSON.parse(body || '{}') } };
  }
  if (protocol === 'json') {
    const action = String(message.headers['x-amz-target']).replace(/.*\./, '');
    return { ...signed, action, input: JSON.parse(body || '{}') };
  }
  const { Action, Version: _, ...input } = unflatten(new URLSearchParams(body || url.search));
  return { ...signed, action: String(Action), input };
}
