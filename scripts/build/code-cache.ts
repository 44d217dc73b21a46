import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

interface Loader {
  readonly cachePathOf: (file: string) => string;
  readonly wrap: (source: string) => string;
}

/** Saves each chunk's bytecode beside it, for bin/load.js. */
export function writeCodeCache(folder: string): void {
  const { cachePathOf, wrap }: Loader = createRequire(import.meta.url)(resolve('bin/load.js'));
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    // V8 compiles a function when it is first called, unless it is told not to wait.
    setFlagsFromString('--no-lazy');
    const script = new Script(wrap(readFileSync(file, 'utf8')), { filename: file });
    setFlagsFromString('--lazy');
    writeFileSync(cachePathOf(file), script.createCachedData());
  }
}
