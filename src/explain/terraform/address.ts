import type { Address } from './model.js';

const KEY = String.raw`\[(?:"(?:[^"\\]|\\.)*"|[^\]"]*)\]`;
const NAME = String.raw`[\p{L}\p{N}_*-]+`;
const ADDRESS = new RegExp(
  String.raw`^((?:module\.${NAME}(?:${KEY})?\.)*)(data\.)?(${NAME})\.(${NAME})(?:${KEY})?$`,
  'u',
);
const KEYS = new RegExp(KEY, 'g');
const LONGEST_ADDRESS = 4096;

/** Null if the text is not the address of a resource. */
export function parseAddress(address: string): Address | null {
  const match = address.length > LONGEST_ADDRESS ? null : ADDRESS.exec(address);
  if (!match) return null;
  const [, modules = '', data, type = '', name = ''] = match;
  if (type === 'module') return null;
  return { address, module: modules.slice(0, -1), mode: data ? 'data' : 'managed', type, name };
}

/** The address of the block that declares an instance. */
export function withoutKeys(address: string): string {
  return address.includes('[') ? address.replace(KEYS, '') : address;
}
