import { describe, expect, it } from 'vitest';
import { useFakeAws } from '../support/aws';
import type { Env } from '../support/cli';
import { homeWith, tempFile } from './support/home';
import { certificate, startProxy } from './support/servers';

const tls = await certificate();
const plain = await useFakeAws();
const aws = await useFakeAws({ tls });

const RESOLVE = 'resolve -r eu-west-1 -k 1.33 -o json';
const AWS_CA_BUNDLE = tempFile(tls.cert);

const errorsWith = async (env: Env, flags = '') =>
  (await aws.run(`${RESOLVE} ${flags}`.trim(), { env })).json.errors;

const error = (kind: string, pattern: RegExp) =>
  expect.toSatisfy(
    (each) => each.kind === kind && pattern.test(`${each.message} ${each.nextStep}`),
  );

describe('a CA bundle', () => {
  it('is suggested when the certificate is not trusted', async () => {
    expect(await errorsWith({})).toEqual([error('unreachable', /AWS_CA_BUNDLE/)]);
    expect(aws.log).toEqual([]);
  });

  it('is suggested when it is STS whose certificate is not trusted', async () => {
    const errors = await errorsWith({}, '--role-arn arn:aws:iam::222233334444:role/reader');
    expect(errors).toEqual([error('unreachable', /AWS_CA_BUNDLE/)]);
  });

  it.each(['AWS_CA_BUNDLE', 'NODE_EXTRA_CA_CERTS'])('comes from %s', async (name) => {
    expect(await errorsWith({ [name]: AWS_CA_BUNDLE })).toEqual([]);
  });

  it('comes from the profile', async () => {
    const { HOME } = homeWith({ config: `[default]\nca_bundle = ${AWS_CA_BUNDLE}` });
    expect(await errorsWith({ HOME })).toEqual([]);
  });

  it('may be under ~', async () => {
    const { HOME } = homeWith({
      config: '[default]\nca_bundle = ~/.aws/ca.pem',
      'ca.pem': tls.cert,
    });
    expect(await errorsWith({ HOME })).toEqual([]);
  });

  it.each([
    ['is missing', 'absent.pem', /CA bundle.*absent\.pem/],
    ['holds no certificate', tempFile('hello'), /holds no certificate/],
  ])('is an error if it %s', async (_, path, message) => {
    expect(await errorsWith({ AWS_CA_BUNDLE: path })).toEqual([error('invalid-input', message)]);
  });
});

describe('a proxy', () => {
  it.each(['HTTPS_PROXY', 'https_proxy'])('in %s carries the calls', async (name) => {
    const proxy = await startProxy(aws.url);
    expect(await errorsWith({ AWS_CA_BUNDLE, [name]: proxy.url })).toEqual([]);
    expect(proxy.uses).not.toEqual([]);
  });

  it('is spoken to over HTTP when it has no scheme, as by the AWS CLI', async () => {
    const proxy = await startProxy(aws.url);
    expect(await errorsWith({ AWS_CA_BUNDLE, HTTPS_PROXY: proxy.host })).toEqual([]);
    expect(proxy.uses).not.toEqual([]);
  });

  it('in HTTP_PROXY carries every call, those for credentials too', async () => {
    const proxy = await startProxy(plain.url);
    const { HOME } = homeWith({
      config: `[profile prod]\nrole_arn = arn:aws:iam::222233334444:role/reader\ncredential_source = Environment`,
    });
    const { json } = await plain.run(`${RESOLVE} --profile prod`, {
      env: { HOME, HTTP_PROXY: proxy.url },
    });
    expect(json.errors).toEqual([]);
    expect(plain.requests({ service: 'sts' })).toHaveLength(1);
    expect(proxy.uses).toHaveLength(plain.log.length);
  });

  it('is passed by for a host in NO_PROXY', async () => {
    const proxy = await startProxy(aws.url);
    expect(
      await errorsWith({
        AWS_CA_BUNDLE,
        HTTPS_PROXY: proxy.url,
        NO_PROXY: 'example.invalid, 127.0.0.1',
      }),
    ).toEqual([]);
    expect(proxy.uses).toEqual([]);
  });

  it('does not make an untrusted certificate pass', async () => {
    const proxy = await startProxy(aws.url);
    expect(await errorsWith({ HTTPS_PROXY: proxy.url })).toEqual([
      error('unreachable', /AWS_CA_BUNDLE/),
    ]);
  });

  it.each(['407 Proxy Authentication Required', '403 Forbidden'])(
    'is blamed for the refusal %s, and its password is not shown',
    async (status) => {
      const proxy = await startProxy(aws.url, status);
      const run = await aws.run(RESOLVE, {
        env: { HTTPS_PROXY: `http://me:hunter2@${proxy.host}` },
      });
      expect(proxy.uses[0]).toBe(`Basic ${btoa('me:hunter2')}`);
      expect(run.json.errors).toEqual([
        error('unreachable', new RegExp(`${status.slice(0, 3)}.*proxy`, 'i')),
      ]);
      expect(run.text).not.toContain('hunter2');
    },
  );

  it.each(['http://me:hunter2@[', 'gopher://me:hunter2@127.0.0.1'])(
    'is refused if it is %s',
    async (HTTPS_PROXY) => {
      const run = await aws.run(RESOLVE, { env: { HTTPS_PROXY } });
      expect(run.json.errors).toEqual([error('invalid-input', /proxy/i)]);
      expect(run.text).not.toContain('hunter2');
    },
  );
});

describe('an endpoint', () => {
  it('may be set for one service', async () => {
    expect(await errorsWith({ AWS_CA_BUNDLE, AWS_ENDPOINT_URL_SSM: plain.url })).toEqual([]);
    expect(new Set(plain.log.map(({ service }) => service))).toEqual(new Set(['ssm']));
    expect(new Set(aws.log.map(({ service }) => service))).toEqual(new Set(['ec2']));
  });

  it('is refused if it is no URL', async () => {
    const errors = await errorsWith({ AWS_ENDPOINT_URL: aws.url.replace('https://', '') });
    expect(errors).toEqual([error('invalid-input', /AWS_ENDPOINT_URL/)]);
  });
});
