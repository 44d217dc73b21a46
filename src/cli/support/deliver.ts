import { fstatSync, writeFileSync } from 'node:fs';
import { fileError } from '../../io/file-errors.js';
import { writeText } from '../../io/write-file.js';

/** Sends a result to `--out-file`, or else to stdout. Gives the name of the file that it wrote. */
export function deliver(text: string, outFile?: string): string | null {
  if (outFile === undefined || outFile === '-') {
    print(text);
    return null;
  }
  writeText(outFile, text);
  return outFile;
}

/** Node's stream for a file drops what does not fit, and reports no error. */
function print(text: string): void {
  const { fd, isTTY } = process.stdout;
  const target = fstatSync(fd);
  if (isTTY || !(target.isFile() || target.isCharacterDevice())) {
    process.stdout.write(text);
    return;
  }
  try {
    writeFileSync(fd, text);
  } catch (error) {
    throw fileError('write', 'the result', error);
  }
}
