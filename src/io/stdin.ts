import { fstatSync } from 'node:fs';
import { fileError } from './file-errors.js';
import { tooLarge } from './read-file.js';

export const STDIN_NAME = 'Standard input';

/** Whether something is piped or redirected in. A terminal and /dev/null are character devices. */
export function stdinIsRedirected(): boolean {
  try {
    return !fstatSync(0).isCharacterDevice();
  } catch {
    return false;
  }
}

/** Read as a stream: a synchronous read fails on a pipe that its writer made non-blocking. */
export async function readStdin(limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let total = 0;
  try {
    for await (const chunk of process.stdin) {
      total += chunk.length;
      if (total > limit) throw tooLarge(STDIN_NAME, limit);
      chunks.push(chunk);
    }
  } catch (error) {
    throw fileError('read', 'standard input', error);
  }
  return Buffer.concat(chunks, total);
}
