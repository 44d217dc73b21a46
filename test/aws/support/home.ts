import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempDir } from '../../support/cli';

export const NO_KEYS = { AWS_ACCESS_KEY_ID: undefined, AWS_SECRET_ACCESS_KEY: undefined };

/** The environment of a user who has these files under `~/.aws`, and no keys in variables. */
export function homeWith(files: Record<string, string>) {
  const HOME = tempDir();
  for (const [name, text] of Object.entries(files)) {
    const path = join(HOME, '.aws', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.replace(/^ +/gm, ''));
  }
  return { HOME, ...NO_KEYS };
}

export function tempFile(text: string) {
  const path = join(tempDir(), 'file');
  writeFileSync(path, text);
  return path;
}

/** What `aws sso login` leaves behind for a session name or a start URL. */
export function ssoCache(key: string, accessToken: string, hoursLeft: number, more = {}) {
  const expiresAt = new Date(Date.now() + hoursLeft * 3_600_000).toISOString();
  const name = `sso/cache/${createHash('sha1').update(key).digest('hex')}.json`;
  return { [name]: JSON.stringify({ accessToken, expiresAt, ...more }) };
}
