import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cleanEnv } from '../../support/cli';
import { tool } from './tools';

/** An image of the fake endpoint fits. */
export interface MotoImage {
  id: string;
  name: string;
  ownerId: string;
  ownerAlias?: string | null;
  description?: string;
  architecture?: string;
  createdAt?: Date | string;
}

export interface MotoOptions {
  /** Loads the images that moto's own Amazon Linux and ECS parameters name: seconds per region. */
  bundledImages?: boolean;
}

/** Starts moto on a free loopback port. Its account is 123456789012. */
export async function startMoto({ bundledImages = false }: MotoOptions = {}) {
  const child = spawn(tool('moto-python'), [join(import.meta.dirname, 'serve_moto.py')], {
    env: cleanEnv({
      MOTO_EC2_LOAD_DEFAULT_AMIS: String(bundledImages),
      MOTO_IAM_LOAD_MANAGED_POLICIES: 'true',
    }),
  });
  const closed = once(child, 'close');
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();

  async function answer(): Promise<string> {
    const line = await lines.next();
    if (!line.done) return line.value;
    await closed;
    throw new Error(`moto stopped:\n${errors}`);
  }

  async function command(...words: unknown[]) {
    child.stdin.write(`${JSON.stringify(words)}\n`);
    await answer();
  }

  const url = `http://127.0.0.1:${await answer()}`;
  return {
    url,
    env: { AWS_ENDPOINT_URL: url },
    addImage: (region: string, image: MotoImage) => command('add_image', region, image),
    /** Takes `/aws/service/…` names too. Calling it again moves the parameter. */
    putParameter: (region: string, name: string, value: string) =>
      command('put_parameter', region, name, value),
    async stop() {
      child.stdin.end();
      await closed;
    },
  };
}

export type Moto = Awaited<ReturnType<typeof startMoto>>;
