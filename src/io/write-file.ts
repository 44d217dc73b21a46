import { statSync, writeFileSync } from 'node:fs';
import { fileError } from './file-errors.js';

/** Replaces a file in one step: a reader sees the old content or the new, never a part. */
export function writeText(path: string, text: string): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // Renaming over a pipe or a device, such as /dev/stdout, would replace it.
    if (existing && !existing.isFile()) writeFileSync(path, text);
    else replace(path, text);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** The library takes a short write, as on a full disk, for a whole one. So Node fills its file. */
function replace(path: string, text: string): void {
  const tmpCreated = (temporary: string): void => writeFileSync(temporary, text);
  atomically().writeFileSync(path, undefined, { timeout: 500, tmpCreated });
}

/** Loaded late: it installs signal handlers, with which Ctrl-C cannot stop a busy process. */
function atomically(): typeof import('atomically') {
  return require('atomically');
}
