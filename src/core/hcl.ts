import { plainJson } from './plain-text.js';

// HCL has no \b or \f, which JSON writes.
const JSON_ONLY_ESCAPES: Readonly<Record<string, string>> = { '\\b': '\\u0008', '\\f': '\\u000c' };

/** A quoted HCL string in which nothing is interpolated. */
export function hclString(text: string): string {
  return plainJson(JSON.stringify(text))
    .replace(/\\./g, (sequence) => JSON_ONLY_ESCAPES[sequence] ?? sequence)
    .replace(/([$%])\{/g, '$1$1{');
}
