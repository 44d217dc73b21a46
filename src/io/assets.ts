import { fileURLToPath } from 'node:url';

/** Where the build put a bundled file. This module lies two folders down in src and dist alike. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(`../../dist/assets/${name}`, import.meta.url));
}
