import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { eksAmi, tempDir } from '../support/cli';

it.each(['drift --all-regions', 'explain', 'check', 'pin -k 1.33 -r eu-west-1'])(
  '%s does not take a lock behind a broken link for no lock',
  async (command) => {
    const cwd = tempDir();
    symlinkSync('nowhere', join(cwd, 'eks-ami.lock.json'));

    const { code, text } = await eksAmi(`${command} --demo`, { cwd });

    expect(code).toBe(1);
    expect(text).toContain('Cannot read eks-ami.lock.json');
  },
);
