import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EksAmiError } from '../core/errors.js';
import { fileError } from './file-errors.js';
import { writeText } from './write-file.js';

/** A turn takes milliseconds, so a claim this old was left by a process that was killed. */
const ABANDONED_MS = 10_000;
const PATIENCE_MS = 15_000;
const LONGEST_PAUSE_MS = 50;

/**
 * Replaces a file with what `compose` makes of it, while no other process does the same.
 *
 * Each writer puts a claim beside the file, and goes on only if it then sees no other. A claim's
 * name is unique, so removing an abandoned one can never remove a live one, as it could with one
 * shared name. `compose` returns null to write nothing.
 */
export async function rewriteExclusively(
  path: string,
  compose: () => string | null,
): Promise<void> {
  const started = performance.now();
  while (!attempt(path, compose)) {
    if (performance.now() - started > PATIENCE_MS) {
      throw new EksAmiError(
        'conflict',
        `Another run keeps writing ${path}, so this one wrote nothing.`,
        {
          nextStep: 'Run it again.',
        },
      );
    }
    await sleep(Math.random() * LONGEST_PAUSE_MS);
  }
}

function attempt(path: string, compose: () => string | null): boolean {
  let claim: string | undefined;
  try {
    const real = existsSync(path) ? realpathSync(path) : path;
    const [folder, prefix] = [dirname(real), `.${basename(real)}.claim-`];
    mkdirSync(folder, { recursive: true });
    const own = join(folder, prefix + randomUUID());
    writeFileSync(own, '');
    claim = own;
    const rivals = readdirSync(folder)
      .filter((name) => name.startsWith(prefix))
      .map((name) => join(folder, name));
    if (rivals.some((rival) => rival !== own && isLive(rival))) return false;
    const text = compose();
    // A process that was suspended for long has had its claim taken away.
    if (!existsSync(own)) return false;
    if (text !== null) writeText(path, text);
    return true;
  } catch (error) {
    throw fileError('write', path, error);
  } finally {
    if (claim !== undefined) rmSync(claim, { force: true });
  }
}

/** Removes a claim that was abandoned. */
function isLive(claim: string): boolean {
  const made = statSync(claim, { throwIfNoEntry: false })?.mtimeMs;
  if (made !== undefined && Math.abs(Date.now() - made) < ABANDONED_MS) return true;
  rmSync(claim, { force: true });
  return false;
}
